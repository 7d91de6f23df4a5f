// Defines the program's classes anew for each run, so that each has its own static fields.

package testplanjvm;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.*;

final class Loader extends ClassLoader {
    /** The folders from which an IDE or a build tool copies files to the class path. */
    private static final String[] ROOTS = {
        "", "src/", "src/main/resources/", "src/main/java/", "src/resources/", "resources/", "res/"
    };

    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    static void readProgram() {
        for (int left = Wire.readInt(); left > 0; left--) {
            CLASSES.put(Wire.readText(), Wire.readBytes());
        }
    }

    /** Whether the frame is in the program's own code. */
    static boolean owns(StackTraceElement frame) {
        return CLASSES.containsKey(frame.getClassName());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = CLASSES.get(name);
        if (bytes == null) {
            return Class.forName(name, false, getParent());
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** A package need not match its folder, so the last try is for a file that lay beside main's. */
    @Override
    public URL getResource(String name) {
        List<File> places = new ArrayList<>();
        for (String root : ROOTS) {
            places.add(new File(root + name));
        }
        places.add(new File(new File(name).getName()));
        for (File place : places) {
            try {
                if (place.exists()) {
                    return place.toURI().toURL();
                }
            } catch (MalformedURLException noSuchName) {
                return null;
            }
        }
        return getParent().getResource(name);
    }
}
