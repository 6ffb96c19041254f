//! Playing by hand: `new`, `move`, `undo` and the rest of the Game commands.

use num_bigint::BigUint;

use crate::base::markup::{Line, Role};
use crate::base::text::{commas, counted, listed};
use crate::base::{Error, Kind, Result, limits};
use crate::formats::Stored;
use crate::formats::save::{Budget, Save};
use crate::hanoi::plan::distance;
use crate::hanoi::{Action, DiskMove, Game, Move, Peg, Plan, Position};
use crate::render::figure::Board;
use crate::render::numbers::{moves, number};
use crate::render::stage::PaneKind;
use crate::render::summary::Notice;
use crate::render::{Page, Report, Summary, View};
use crate::syntax::{Args, position};
use crate::topics::Shell;
use crate::topics::undo_stack::Replaceable;

impl Report for Board {
    fn summary(&self) -> Summary {
        Summary::of("position", self.position.to_string())
            .with("disks", self.position.disks())
            .with("moves_made", &self.moves_made)
            .with("moves_left", distance(&self.position, &self.position.solved()))
            .with("solved", self.position.is_solved())
    }
}

pub enum BoardChange {
    None,
    Started,
    Scrambled,
    Reset,
    Moved(DiskMove),
    /// With the number of moves taken back.
    Undid(BigUint),
    Redid(BigUint),
    /// Another game had taken its place.
    BroughtBack,
    Loaded(String),
    /// To this many moves into the standard solution.
    Jumped,
    /// With the number of moves that a student's code made.
    Ran(usize),
    Used {
        disks: usize,
        pegs: Move,
        moves: BigUint,
    },
}

pub struct Win {
    pub fewest: BigUint,
    pub used_solver: bool,
}

/// The reply of every command that shows or changes the board by hand.
pub struct Played {
    pub change: BoardChange,
    pub board: Board,
    pub win: Option<Win>,
    /// Where a task wants the disks, if they are not there, and that is not simply on the last peg.
    pub aim: Option<Position>,
    /// The trace or quiz that the change ended.
    pub ended: Option<&'static str>,
}

impl Report for Played {
    fn summary(&self) -> Summary {
        self.board.summary()
    }
}

pub fn played(shell: &mut Shell, change: BoardChange) -> Played {
    let ended = if matches!(change, BoardChange::None) { None } else { shell.leave_solver() };
    let game = shell.game();
    let could_win = matches!(
        change,
        BoardChange::Moved(_) | BoardChange::Redid(_) | BoardChange::Ran(_) | BoardChange::Used { .. }
    );
    let (aim, board) = (shell.towers.aim_elsewhere().cloned(), shell.board());
    let win =
        (could_win && board.is_won).then(|| Win { fewest: game.fewest(), used_solver: game.used_solver() });
    Played { change, board, win, aim, ended }
}

/// Makes the board as it stands the start of the game, with no moves made.
pub fn restart_here(shell: &mut Shell) {
    if !shell.game().actions().is_empty() {
        shell.towers.game = Game::new(shell.game().position().clone());
        shell.leave_solver();
    }
}

fn start_game(shell: &mut Shell, position: Position, change: BoardChange) -> Played {
    shell.replace(Replaceable::Game(Game::new(position)));
    played(shell, change)
}

pub fn new(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let start = match args.final_position() {
        Some(position) => position?,
        None if args.end().is_ok() => Position::tower(shell.game().position().disks(), Peg::START),
        None => {
            let disks = args.count_up_to("a number of disks", limits::DISKS)?;
            args.keyword("disks");
            args.end().map_err(|error| {
                error.hint(format!("Give a number of disks, or a position. {}", position::FORMS))
            })?;
            Position::tower(disks, Peg::START)
        }
    };
    Ok(start_game(shell, start, BoardChange::Started))
}

pub fn make_move(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.unwrap_call();
    let span = args.span();
    let position = shell.game().position();
    let pegs = if args.keyword("disk") { disk_move(position, args)? } else { args.pegs()? };
    args.end()?;
    let made = position.check(pegs).map_err(|error| with_legal_moves(error, position).at(span))?;
    shell.towers.game.perform(Action::Move(pegs))?;
    shell.undo_stack.redoable.clear();
    Ok(played(shell, BoardChange::Moved(made)))
}

/// `move disk 0 to 1`, after the word "disk".
fn disk_move(position: &Position, args: &mut Args) -> Result<Move> {
    let word = args.item();
    let refuse = |reason: String| Err(Kind::IllegalMove.error(reason).at(word.span.clone()));
    let Ok(disk) = word.text.trim_end_matches(':').parse::<usize>() else {
        return Err(Kind::Syntax
            .error("A disk's number belongs here. Disk 0 is the smallest.")
            .at(word.span));
    };
    if disk >= position.disks() {
        return refuse(format!(
            "There is no disk {disk}: this game has {}, numbered from 0.",
            counted(position.disks(), "disk")
        ));
    }
    let from = position.peg_of(disk);
    if let Some(top) = position.top(from).filter(|&top| top != disk) {
        return refuse(format!("Disk {disk} is under disk {top}, and only the top disk of a peg can move."));
    }
    if args.clone().filter(|word| !word.is("to") && !word.is("peg")).count() > 1 {
        let pegs = args.pegs()?;
        return if pegs.from == from { Ok(pegs) } else { refuse(format!("Disk {disk} is on peg {from}.")) };
    }
    args.keyword("to");
    Ok(Move { from, to: args.peg()? })
}

fn with_legal_moves(error: Error, position: &Position) -> Error {
    let moves: Vec<String> =
        position.legal_moves().map(|made| format!("`move {} {}`", made.from, made.to)).collect();
    match moves.is_empty() {
        true => error.hint("This game has no disks. Try `new 3`."),
        false => error.hint(format!("The numbers are pegs, from and to. You can {}.", listed(moves, "or"))),
    }
}

fn steps(args: &mut Args) -> Result<usize> {
    Ok(args.repeats()?.try_into().unwrap_or(usize::MAX))
}

pub fn undo(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let before = shell.game().moves_made().clone();
    shell.towers.game.undo(steps(args)?)?;
    Ok(played(shell, BoardChange::Undid(before - shell.game().moves_made())))
}

pub fn redo(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let before = shell.game().moves_made().clone();
    shell.towers.game.redo(steps(args)?)?;
    Ok(played(shell, BoardChange::Redid(shell.game().moves_made() - before)))
}

pub fn reset(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    Ok(start_game(shell, shell.game().start().clone(), BoardChange::Reset))
}

pub fn show(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    Ok(played(shell, BoardChange::None))
}

pub fn scramble(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    args.end()?;
    shell.has_used_seed = true;
    let position = shell.towers.next_scramble();
    Ok(start_game(shell, position, BoardChange::Scrambled))
}

/// The next move of a shortest way from the board to a target.
pub struct NextMove {
    pub next: Option<DiskMove>,
    pub moves_left: BigUint,
    /// The move of the largest misplaced disk, which the next move prepares.
    pub aim: Option<DiskMove>,
}

impl NextMove {
    pub fn towards(position: &Position, target: &Position) -> NextMove {
        let plan = Plan::new(position, target);
        let largest = (0..position.disks()).rfind(|&disk| position.peg_of(disk) != target.peg_of(disk));
        let aim = largest.map(|disk| DiskMove { disk, from: position.peg_of(disk), to: target.peg_of(disk) });
        NextMove { next: plan.moves().next(), moves_left: plan.length(), aim }
    }
}

impl Report for NextMove {
    fn summary(&self) -> Summary {
        Summary::of("move", self.next.map(DiskMove::pegs)).with("moves_left", &self.moves_left)
    }
}

pub fn hint(shell: &mut Shell, args: &mut Args) -> Result<NextMove> {
    args.end()?;
    let position = shell.game().position();
    let traced =
        shell.activity.as_ref().filter(|activity| !activity.is_done()).and_then(|activity| activity.plan());
    Ok(NextMove::towards(position, &traced.map_or_else(|| position.solved(), |plan| plan.target().clone())))
}

pub struct History(pub Game);

impl Report for History {
    fn summary(&self) -> Summary {
        let actions = self.0.actions().iter().map(|action| {
            let entry = match action {
                Action::Move(pegs) => Summary::of("kind", "move").with("from", pegs.from).with("to", pegs.to),
                Action::Solver { target, .. } => {
                    Summary::of("kind", "solver").with("target", target.to_string())
                }
                Action::Kept { solution, pegs } => Summary::of("kind", "use")
                    .with("disks", solution.disks())
                    .with("from", pegs.from)
                    .with("to", pegs.to),
            };
            entry.with("moves", action.moves())
        });
        Summary::of("start", self.0.start().to_string())
            .with("moves_made", self.0.moves_made())
            .list("actions", actions)
    }
}

pub fn history(shell: &mut Shell, args: &mut Args) -> Result<History> {
    args.end()?;
    Ok(History(shell.game().clone()))
}

pub fn save(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    let name = args.file()?.text;
    let save = Save::of(shell.game(), shell.towers.kept.values());
    // A save too long to replay would be work lost, so find that out now.
    save.replay(&mut Budget::new(&shell.context.cancel))?;
    shell.context.files.write(name, &save.to_bytes()?, Save::CALLED, Save::is_replaceable)?;
    Ok(Notice::new(format!("Saved the game. `load {name}` brings it back."), Summary::of("file", name)))
}

pub fn load(shell: &mut Shell, args: &mut Args) -> Result<Played> {
    let name = args.file()?.text;
    let bytes = shell.context.files.read(name, limits::TEXT_BYTES)?;
    let replayed =
        Save::from_bytes(&bytes).and_then(|save| save.replay(&mut Budget::new(&shell.context.cancel)));
    let (game, kept) = replayed.map_err(|error| match Save::format_of(&bytes) {
        Some(_) => error.within(name),
        None => error.within(name).hint("`load` opens what `save` wrote. For a graph, use `graph load`."),
    })?;
    shell.towers.keep_solutions(kept);
    shell.replace(Replaceable::Game(game));
    Ok(played(shell, BoardChange::Loaded(name.to_string())))
}

/// To a person, `history` shows this many of the latest actions.
const RECENT_ACTIONS: usize = 40;

/// `activity` names the trace or quiz that a change to the board ended, if it ended one.
pub fn show_ended(page: &mut Page, activity: Option<&str>) {
    if let Some(noun) = activity {
        page.tell(Role::Warning, format!("The board has changed, so that ends the {noun}."));
    }
}

impl View for Played {
    fn show(&self, page: &mut Page) {
        let disks = counted(self.board.position.disks(), "disk");
        match &self.change {
            BoardChange::None => {}
            BoardChange::Started if self.aim.is_some() => page.say(format!("A new game with {disks}.")),
            BoardChange::Started if self.board.position.is_solved() => {
                page.say(format!("A new game with {disks}, already solved."))
            }
            BoardChange::Started => {
                let them = if self.board.position.disks() == 1 { "it" } else { "them all" };
                page.say(format!("A new game with {disks}. The goal is to get {them} to peg 2."))
            }
            BoardChange::Scrambled => page.say("The disks are scrambled, and a new game starts here."),
            BoardChange::Reset => page.say("Back to the start."),
            BoardChange::Moved(made) => page.tell(Role::Strong, made.to_string()),
            BoardChange::Undid(count) => page.say(format!("Took back {}.", moves(count))),
            BoardChange::Redid(count) => page.say(format!("Made {} again.", moves(count))),
            BoardChange::BroughtBack => page.say(format!("Your game with {disks} is back.")),
            BoardChange::Loaded(name) => page.say(format!("Loaded the game in {name}.")),
            BoardChange::Ran(count) => page.say(format!("Your code made {}.", counted(count, "move"))),
            BoardChange::Jumped => page
                .say(format!("The standard solution for {disks}, after {}:", moves(&self.board.moves_made))),
            BoardChange::Used { disks, pegs, moves: count } => page.say(format!(
                "Your solution for {} carried them from peg {} to peg {} in {}.",
                counted(disks, "disk"),
                pegs.from,
                pegs.to,
                moves(count)
            )),
        }
        show_ended(page, self.ended);
        page.board(&self.board);
        if let Some(aim) = &self.aim {
            let wrong_peg =
                if self.board.position.is_solved() { "Peg 2 is not the goal this time. " } else { "" };
            page.tell(Role::Faint, format!("{wrong_peg}The goal is \"{aim}\". `task` shows it."));
        }
        if let Some(win) = &self.win {
            show_win(page, win, &self.board.moves_made);
        }
    }

    fn pane(&self) -> Option<PaneKind> {
        Some(PaneKind::Board)
    }
}

fn show_win(page: &mut Page, win: &Win, made: &BigUint) {
    let help = if win.used_solver { ", with the solver's help" } else { "" };
    let verdict = match *made == win.fewest {
        true => format!("You took {}{help}, which is the fewest possible.", moves(made)),
        false => format!("You took {}{help}. The fewest possible is {}.", moves(made), number(&win.fewest)),
    };
    page.lead(Role::Good, "Solved!", verdict);
}

impl View for NextMove {
    fn show(&self, page: &mut Page) {
        let Some(next) = self.next else {
            return page.say("The puzzle is solved. Try a bigger one with `new 4`.");
        };
        let why = match self.aim {
            Some(DiskMove { disk, to, .. }) if disk != next.disk => {
                format!(
                    "Disk {disk} is the largest one out of place, and this starts to clear its way to peg {to}."
                )
            }
            _ => format!("Disk {} is the largest one out of place, and it is free to move.", next.disk),
        };
        page.say(format!("Try `move {} {}` ({next}). {why}", next.from, next.to));
        page.tell(Role::Faint, format!("From here it can be done in {}.", moves(&self.moves_left)));
    }
}

impl View for History {
    fn show(&self, page: &mut Page) {
        let actions = self.0.actions();
        if actions.is_empty() {
            return page.say("No moves have been made in this game.");
        }
        let hidden = if page.audience.is_person() { actions.len().saturating_sub(RECENT_ACTIONS) } else { 0 };
        if hidden > 0 {
            page.tell(
                Role::Faint,
                format!("{} earlier steps are left out. `save FILE` keeps them all.", commas(hidden)),
            );
        }
        let mut replay = Game::new(self.0.start().clone());
        for (index, action) in actions.iter().enumerate() {
            if index >= hidden {
                page.item(
                    Line::of(Role::Faint, format!("{:>3}. ", index + 1)),
                    Line::plain(describe(action, &replay)),
                );
            }
            if replay.perform(action.clone()).is_err() || !page.is_open() {
                break;
            }
        }
        page.tell(Role::Faint, format!("{} in all. Each line is one `undo`.", moves(self.0.moves_made())));
    }
}

fn describe(action: &Action, before: &Game) -> String {
    match action {
        Action::Move(pegs) => before.position().check(*pegs).map(|made| made.to_string()).unwrap_or_default(),
        Action::Solver { moves: count, .. } => format!("the solver made {}", moves(count)),
        Action::Kept { solution, pegs } => format!(
            "your solution for {}, from peg {} to peg {}: {}",
            counted(solution.disks(), "disk"),
            pegs.from,
            pegs.to,
            moves(solution.moves())
        ),
    }
}
