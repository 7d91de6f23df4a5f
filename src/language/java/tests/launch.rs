//! Each part of a launch reaches the program, and a run is that of a fresh `java`.

use std::fs::{self, File};
use std::process::Command;

use super::*;
use crate::transcript::{Input, State};

/// Its first argument says how it ends, after it has changed its static state and its files.
const LEDGER: &str = r#"
    say(Arrays.toString(args) + new File("left.txt").exists() + new File("sub").exists());
    say(Arrays.toString(System.in.readAllBytes()) + Files.readAllLines(Path.of("data.txt")));
    System.err.println("trouble " + ++State.runs);
    new File("sub").mkdir();
    Files.writeString(Path.of("data.txt"), "more", StandardOpenOption.APPEND);
    PrintWriter left = new PrintWriter("left.txt");
    left.print("written");
    switch (args[0]) {
        case "exit": try { System.exit(3); } finally { left.close(); }
        case "throw": throw new IllegalStateException();
        case "close": left.close(); new File("data.txt").delete();
    }
    } static class State { static int runs;"#;

#[test]
#[ignore = "needs a JDK"]
fn runs_in_one_jvm_are_those_of_a_fresh_java() {
    let source = main_with(LEDGER);
    let build = try_build(&[("Main.java", &source)], &Recipe::default()).unwrap();
    let (pool, classes) = (build.pool.clone(), tempfile::tempdir().unwrap());
    for class in &build.classes.all {
        let path = classes.path().join(format!("{}.class", class.name()));
        fs::write(path, class.to_bytes()).unwrap();
    }
    let program = Program::Built(language::Build::Java(build));
    let input = b"1\r\n\xff\0 no line end";
    fs::write(classes.path().join("input"), input).unwrap();
    let mut jvms = Vec::new();
    for ending in ["close", "exit", "throw", "return"] {
        let arguments = [ending.to_owned(), "a b".to_owned(), String::new()];
        let talk = launch(
            &program,
            Launch {
                arguments: &arguments,
                files: &[Entry::new("data.txt", "given")],
                whole_input: Some(input),
                ..Launch::default()
            },
        );
        jvms.extend(pool.idle.lock().unwrap().iter().map(|it| it.pipes.id()));

        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("data.txt"), "given").unwrap();
        let plain = Command::new(&pool.runtime.java)
            .args(["-cp", classes.path().to_str().unwrap(), "Main"])
            .args(&arguments)
            .env_remove("JAVA_TOOL_OPTIONS")
            .current_dir(&folder)
            .stdin(File::open(classes.path().join("input")).unwrap())
            .output()
            .unwrap();
        let ours = talk.transcript();
        assert_eq!(ours.opening, crate::text::decode(&plain.stdout));
        assert_eq!(talk.error_output(), crate::text::decode(&plain.stderr));
        assert_eq!(ours.state, State::Exited(plain.status.code().unwrap()));
        for name in ["data.txt", "left.txt"] {
            let left = |folder: &std::path::Path| fs::read(folder.join(name)).ok();
            assert_eq!(
                left(talk.folder().unwrap()),
                left(folder.path()),
                "{ending} {name}"
            );
        }
    }
    // On Windows, a file that is left open costs the JVM.
    assert_eq!(
        jvms[1..if cfg!(unix) { 4 } else { 2 }].last(),
        Some(&jvms[0])
    );
}

#[test]
#[ignore = "needs a JDK"]
fn a_file_can_be_looked_at_while_the_program_waits() {
    let program = running(
        r#"Scanner in = new Scanner(System.in);
           while (true) Files.writeString(Path.of("last.txt"), in.nextLine());"#,
    );
    let mut talk = launch(&program, Launch::default());
    for line in ["one", "two"] {
        talk.send(Input::Line(line.into())).unwrap();
        let file = talk.folder().unwrap().join("last.txt");
        assert_eq!(fs::read_to_string(file).unwrap(), line);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn data_is_found_as_a_file_a_resource_and_a_bundle() {
    let source = main_with(
        r#"say(Files.readString(Path.of("top.txt")));
           say(new Scanner(Main.class.getResourceAsStream("beside.txt")).next());
           say(Files.readString(Path.of(Main.class.getResource("/top.txt").toURI())));
           say(ResourceBundle.getBundle("words").getString("hello"));
           say(Main.class.getResource("absent.txt"));"#,
    );
    let source = format!("package game; {source}");
    for (root, top) in [("p/", "p/"), ("p/src/main/java/", "p/src/main/resources/")] {
        let mut files = Vec::from_iter((0..60).map(|n| (format!("p/{n}.xml"), "")));
        files.extend([
            (format!("{root}game/Main.java"), source.as_str()),
            (format!("{root}game/beside.txt"), "beside"),
            (format!("{top}words.properties"), "hello=hi"),
            ("p/top.txt".to_owned(), "top"),
        ]);
        let files = Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), *text)));
        assert_eq!(
            output(&program(&files)),
            "top\nbeside\ntop\nhi\nnull\n",
            "{root}"
        );
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_stand_ins_act_as_the_jdk_does() {
    let charset = if jdk_version() < 17 {
        "\"UTF-8\""
    } else {
        "console.charset()"
    };
    let program = running(&format!(
        r#"Console console = System.console();
           console.writer().print({charset} + " ");
           say(java.text.NumberFormat.getCurrencyInstance().format(1234.5));
           say(Runtime.getRuntime().exec("cls", new String[0]).waitFor());
           Runnable later = new IllegalStateException()::printStackTrace;
           later.run();
           javax.crypto.KeyGenerator.getInstance("AES").init(new SecureRandom());"#,
    ));
    assert_eq!(
        output(&program),
        "UTF-8 $1,234.50\n0\njava.lang.IllegalStateException\n\tat Main.main(Main.java:6)\n"
    );
}

#[test]
#[ignore = "needs a JDK"]
#[cfg(target_os = "linux")]
fn permissions_outside_the_folder_stay() {
    let outside = tempfile::NamedTempFile::new().unwrap();
    let before = outside.as_file().metadata().unwrap().permissions();
    let program = running(
        r#"say(new File(args[0]).setReadOnly());
           try { Files.setPosixFilePermissions(Path.of(args[0]), Set.of()); }
           catch (IOException refusal) { say("refused"); }"#,
    );
    let arguments = &[outside.path().display().to_string()];
    let talk = launch(
        &program,
        Launch {
            arguments,
            ..Launch::default()
        },
    );
    assert_eq!(talk.transcript().opening, "false\nrefused\n");
    assert_eq!(outside.as_file().metadata().unwrap().permissions(), before);
}
