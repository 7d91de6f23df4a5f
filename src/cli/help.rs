//! The top of `testplan --help`: the commands, grouped by who uses them.

use clap::Command;

const GROUPS: [(&str, &[&str]); 4] = [
    ("Commands for any plan", &["run", "accept", "new", "init"]),
    (
        "For students",
        &["export", "check", "verify", "audit", "pack"],
    ),
    ("For graders", &["grade", "review"]),
    ("For instructors", &["suggest", "kit"]),
];

pub(super) const EXAMPLES: &str = "\
Examples:
  testplan init                    Write the starter plan
  testplan                         Run it
  testplan export --program src    Run it on your Java game and write Assign2.txt
  testplan init --model answer     Start any other assignment from its model answer
  testplan help grade              Show one command's flags

Exit code: 0 if all passed, 1 if something failed or has no verdict, 2 if the job could not be done.";

/// clap has one heading for all commands, so the list is written here.
pub(super) fn grouped(cli: Command) -> Command {
    let (heading, name) = (
        cli.get_styles().get_header(),
        cli.get_styles().get_literal(),
    );
    let all = Vec::from_iter(cli.get_subcommands().map(Command::get_name));
    let others = Vec::from_iter(
        all.into_iter()
            .filter(|it| !GROUPS.iter().any(|group| group.1.contains(it))),
    );
    let mut list = String::new();
    for (title, names) in GROUPS.into_iter().chain([("Other", &others[..])]) {
        list += &format!("{heading}{title}:{heading:#}\n");
        for command in names.iter().filter_map(|it| cli.find_subcommand(it)) {
            let about = command
                .get_about()
                .map(ToString::to_string)
                .unwrap_or_default();
            list += &format!("  {name}{:13}{name:#}{about}\n", command.get_name());
        }
        list += "\n";
    }
    let template = format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}{{after-help}}"
    );
    cli.help_template(template)
}
