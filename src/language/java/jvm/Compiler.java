// Compiles one set of sources after another, in memory, so that javac starts and warms up once.
// It never runs what it compiles. compiler.rs is the other end of the pipes.

import java.io.*;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.*;
import javax.tools.*;

public class Compiler {
    // Inline concatenation spares each run the start-up cost of invokedynamic.
    static final List<String> OPTIONS =
            List.of("-proc:none", "-implicit:none", "-g", "-XDstringConcat=inline");

    static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static StandardJavaFileManager jdk;

    public static void main(String[] args) throws Exception {
        jdk = JAVAC.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
        jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
        answer(List.of("ready", System.getProperty("java.home"), Runtime.version().feature()));

        // This thread only listens, so it notices the runner's death even in mid-compile.
        ExecutorService worker = Executors.newSingleThreadExecutor();
        DataInputStream in = new DataInputStream(System.in);
        try {
            while (true) {
                List<String> options = new ArrayList<>(OPTIONS);
                for (int left = in.readInt(); left > 0; left--) {
                    options.add(text(in));
                }
                List<Source> sources = new ArrayList<>();
                for (int left = in.readInt(); left > 0; left--) {
                    sources.add(new Source(text(in), text(in), text(in), text(in)));
                }
                worker.execute(() -> answer(compile(options, sources)));
            }
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    static List<Object> compile(List<String> options, List<Source> sources) {
        List<ByteArrayOutputStream> classes = new ArrayList<>();
        JavaFileManager memory = new ForwardingJavaFileManager<JavaFileManager>(jdk) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        classes.add(new ByteArrayOutputStream());
                        return classes.get(classes.size() - 1);
                    }
                };
            }
        };
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        StringWriter log = new StringWriter();
        List<Object> fields = new ArrayList<>();
        JavaCompiler.CompilationTask task;
        try {
            task = JAVAC.getTask(log, memory, found, options, null, sources);
        } catch (IllegalArgumentException refusal) {
            return List.of("flags", refusal.getMessage());
        }
        try {
            if (task.call()) {
                fields.add("classes");
                classes.forEach(bytes -> fields.add(bytes.toByteArray()));
                return fields;
            }
        } catch (Throwable failure) {
            return List.of("broken", failure);
        }
        fields.add("errors");
        for (Diagnostic<? extends JavaFileObject> error : found.getDiagnostics()) {
            boolean counts = options.contains("-Werror") && error.getKind() != Diagnostic.Kind.NOTE;
            if (counts || error.getKind() == Diagnostic.Kind.ERROR) {
                String file = error.getSource() == null ? "" : error.getSource().getName();
                fields.addAll(List.of(file, error.getLineNumber(), error.getCode(), error.getMessage(Locale.ROOT)));
            }
        }
        return fields.size() > 1 ? fields : List.of("broken", log);
    }

    static String text(DataInputStream in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** Sends the mark, the length of the rest, then each field with its own length. */
    static void answer(List<Object> fields) {
        try {
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            for (Object field : fields) {
                byte[] bytes = field instanceof byte[]
                        ? (byte[]) field
                        : field.toString().getBytes(StandardCharsets.UTF_8);
                new DataOutputStream(body).writeInt(bytes.length);
                body.write(bytes);
            }
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(OUT));
            out.writeBytes("\0\377testplan\377");
            out.writeInt(body.size());
            body.writeTo(out);
            out.flush();
        } catch (IOException runnerIsGone) {
            Runtime.getRuntime().halt(0);
        }
    }

    static class Source extends SimpleJavaFileObject {
        final String path;
        final String publicClass;
        final String text;

        Source(String path, String fileName, String publicClass, String text) throws URISyntaxException {
            super(new URI("source", null, "/" + fileName, null), Kind.SOURCE);
            this.path = path;
            this.publicClass = publicClass;
            this.text = text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return kind == Kind.SOURCE && name.equals(publicClass);
        }
    }
}
