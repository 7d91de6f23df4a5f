/* Stands in for windows.h on other systems, with the calls that only dress up the console. */
#ifdef _WIN32
#include_next <windows.h>
#elif !defined(TESTPLAN_WINDOWS_H)
#define TESTPLAN_WINDOWS_H
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef void *HANDLE;
typedef int BOOL;
typedef short SHORT;
typedef unsigned short WORD;
typedef unsigned int UINT, DWORD;
typedef struct { SHORT X, Y; } COORD;

#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8

#define GetStdHandle(which) ((HANDLE)0)
#define Sleep(milliseconds) ((void)(milliseconds))
#define Beep(pitch, milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleTitle(title) ((void)0)
#define SetConsoleTitleA(title) ((void)0)
#define SetConsoleTextAttribute(console, colour) ((void)(console), (void)(colour))
#define SetConsoleCursorPosition(console, ...) ((void)(console))
#endif
