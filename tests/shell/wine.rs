//! The Windows build in a console, started with no arguments as a double click starts it.

use crate::support::Lab;
use crate::support::pty::{CTRL_C, Pty, UP};

/// Wine's console has no bracketed paste, so a prompt is known by its text alone.
fn enter(pty: &mut Pty, keys: &str, reply: &str) {
    pty.press(keys).wait_until(|pty| pty.screen().contains(reply) && pty.screen().ends_with("hanoi>"));
}

#[test]
#[ignore = "tools/windows builds the program, and runs this"]
fn the_windows_console_is_usable() {
    let lab = Lab::new();
    lab.write("week 1/my towns.txt", "Kingston,Ocho Ríos\n");
    lab.write("editor.py", "import sys\nopen(sys.argv[1], 'w').write('def double(n): return 2 * n')");
    let program = std::env::var("HANOI_EXE").unwrap();
    // Wine 8 takes escape codes for text, and so would wrap coloured lines too early.
    let variables =
        [("NO_COLOR", "1"), ("LANG", "C.UTF-8"), ("HANOI_HOME", "home"), ("VISUAL", "python editor.py")];
    let pty = &mut lab.open_terminal("wine", &[&program], (80, 200), &variables);

    enter(pty, "", "The Towers of Hanoi");
    enter(pty, "move 0 1\r", "1 move made");
    enter(pty, "graph lo\t\"wee\tmy\t\r", "Ocho Ríos");
    assert!(pty.screen().contains(r#"graph load "week 1\my towns.txt""#), "{}", pty.screen());
    enter(pty, "edit\r", "double");
    enter(pty, "call double(21)\r", "returns 42");

    pty.press("echo go; graph words; diameter\r").wait_for("\ngo");
    enter(pty, CTRL_C, "Stopped.");
    enter(pty, "move 0 2\r", "2 moves made");
    enter(pty, &format!("{UP}\r"), "cannot go on");
    assert_eq!(pty.press("quit\r").exit_status(), 0);
}
