// readline echoes the keys itself, and goes on listening during the pause.
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
lines.question("First: ", (first) => {
  console.log("Thinking");
  setTimeout(() => {
    lines.question("Second: ", (second) => {
      console.log("Sum " + (Number(first) + Number(second)));
      lines.close();
    });
  }, 300);
});
