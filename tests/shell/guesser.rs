//! A student who reads nothing must get almost nowhere in the course.

use serde_json::Value;

use crate::support::answers::course_answers;
use crate::support::student::Student;

const ANSWERS_FOR_A_TASK: usize = 10;

/// What it knows of a task: how many options it has, and how earlier answers fared.
struct Guesser {
    /// Picks among equally blind habits.
    habit: usize,
    option_count: usize,
    given: usize,
    /// The last answer that was right, in this task or the one before.
    worked: Option<String>,
    low: u64,
    high: u64,
    last_number: Option<u64>,
}

impl Guesser {
    fn next(&mut self) -> String {
        self.given += 1;
        if let Some(answer) = self.worked.take() {
            return answer;
        }
        let turn = self.given - 1;
        if self.option_count > 0 {
            let letters = (b'a'..).take(self.option_count).map(char::from);
            let chosen = |index: usize| match self.habit {
                0 => index == turn % self.option_count,
                1 => index == self.option_count / 2,
                _ => (turn * 11 + 7) >> index & 1 == 1,
            };
            return letters
                .enumerate()
                .filter(|(index, _)| chosen(*index))
                .map(|(_, letter)| letter)
                .collect();
        }
        let number = match self.habit {
            _ if self.high < u64::MAX => self.low.midpoint(self.high),
            _ if self.low > 0 => 4 * self.low,
            0 if turn == 0 => return "none".into(),
            0 | 1 => turn as u64 + self.habit as u64,
            _ => return ["0 1", "0 2", "1 2"][turn % 3].into(),
        };
        self.last_number = Some(number);
        number.to_string()
    }

    /// Any word that could point up or down is used for halving.
    fn learn(&mut self, answer: String, result: &Value) {
        let feedback = result["feedback"].as_str().unwrap_or_default();
        let says = |words: [&str; 5]| words.iter().any(|word| feedback.contains(word));
        match self.last_number.take() {
            _ if result["correct"] == true => self.worked = Some(answer),
            Some(number) if says(["too high", "too big", "too large", "too many", "lower"]) => {
                self.high = number
            }
            Some(number) if says(["too low", "too small", "too few", "higher", "bigger"]) => {
                self.low = number.max(1)
            }
            _ => {}
        }
    }
}

/// The tasks that it finishes, and how many there are.
fn guess_through_the_course(seed: u64, habit: usize) -> (Vec<String>, usize) {
    let (mut finished, mut total, mut worked) = (Vec::new(), 0, None);
    for lesson in course_answers().keys().filter(|id| *id != "tour" && !id.starts_with("bank-")) {
        // Progress is written whole after each answer, and a whole course of guesses would make that slow.
        let mut student = Student::new(seed);
        student.say(&format!("learn {lesson}"));
        for number in 1..=student.statuses().len() {
            let task = student.say(&format!("task {number}"));
            let option_count = task["options"].as_array().unwrap().len();
            let mut guesser =
                Guesser { habit, option_count, given: 0, worked, low: 0, high: u64::MAX, last_number: None };
            total += 1;
            while guesser.given < ANSWERS_FOR_A_TASK {
                let answer = guesser.next();
                let result = student.say(&answer);
                guesser.learn(answer, &result);
                if result["task_done"] == true {
                    finished.push(format!("{lesson}/{}", task["task"].as_str().unwrap()));
                    break;
                }
            }
            worked = guesser.worked;
        }
    }
    (finished, total)
}

#[test]
#[expect(clippy::print_stdout, reason = "it shows an author which tasks can be guessed")]
fn blind_guessing_finishes_at_most_a_twentieth_of_the_course() {
    let (mut by_any_habit, mut task_count) = (std::collections::BTreeSet::new(), 0);
    for (seed, habit) in (0..2).flat_map(|seed| (0..3).map(move |habit| (seed, habit))) {
        let (finished, total) = guess_through_the_course(seed, habit);
        by_any_habit.extend(finished);
        task_count = total;
    }
    println!("{} of {task_count}: {by_any_habit:?}", by_any_habit.len());
    // Even with the luck of all six runs put together.
    assert!(task_count >= 100 && by_any_habit.len() * 20 <= task_count, "{by_any_habit:?}");
    assert!(by_any_habit.contains("game/two"), "three moves in turn do solve two disks");
}
