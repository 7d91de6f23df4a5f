/* Windows: the C library reads through ReadFile, which it finds in a table that can be changed. */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Its linker has no dependable weak functions. */
#define REPLACES

#ifdef _UCRT
#define C_LIBRARY "ucrtbase.dll"
#else
#define C_LIBRARY "msvcrt.dll"
#endif

static HANDLE input_pipe, message_pipe;

static void *real_function(const char *name) {
    return (void *)GetProcAddress(GetModuleHandleA(C_LIBRARY), name);
}

static HANDLE copy_of(DWORD stream) {
    HANDLE self = GetCurrentProcess(), copy = NULL;
    DuplicateHandle(self, GetStdHandle(stream), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    return copy;
}

static long read_pipe(char *bytes, size_t most) {
    DWORD length;
    return ReadFile(input_pipe, bytes, most, &length, NULL) ? length : 0;
}

/* A copy, since the program may close its output or send it to a file. */
static void keep_message_pipe(void) { message_pipe = copy_of(STD_OUTPUT_HANDLE); }

static void write_message(char *bytes, size_t length) {
    DWORD written;
    WriteFile(message_pipe, bytes, length, &written, NULL);
}

static BOOL WINAPI read_file(HANDLE file, void *bytes, DWORD most, DWORD *length, OVERLAPPED *place) {
    if (file != GetStdHandle(STD_INPUT_HANDLE) || GetFileType(file) != FILE_TYPE_PIPE) {
        return ReadFile(file, bytes, most, length, place);
    }
    *length = read_typed(bytes, most);
    return TRUE;
}

static void take_over_input(void) {
    input_pipe = copy_of(STD_INPUT_HANDLE);
    char *base = (char *)GetModuleHandleA(C_LIBRARY);
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    IMAGE_DATA_DIRECTORY imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT];
    for (IMAGE_IMPORT_DESCRIPTOR *from = (void *)(base + imports.VirtualAddress); from->Name; from++) {
        IMAGE_THUNK_DATA *name = (void *)(base + from->OriginalFirstThunk);
        void **slot = (void *)(base + from->FirstThunk);
        for (; name->u1.AddressOfData; name++, slot++) {
            if (IMAGE_SNAP_BY_ORDINAL(name->u1.Ordinal)) continue;
            IMAGE_IMPORT_BY_NAME *function = (void *)(base + name->u1.AddressOfData);
            if (strcmp((char *)function->Name, "ReadFile") != 0) continue;
            DWORD protection;
            VirtualProtect(slot, sizeof *slot, PAGE_READWRITE, &protection);
            *slot = (void *)read_file;
            VirtualProtect(slot, sizeof *slot, protection, &protection);
        }
    }
}

/* The low number puts it before the constructors of the program's own objects. */
__attribute__((constructor(101))) static void start_first(void) {
    /* A crash ends the program, and opens no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    start(_environ);
}
