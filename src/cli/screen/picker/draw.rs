//! The list of games on the left, and the chosen one on the right.

use std::time::{Duration, SystemTime};

use ratatui::layout::Rect;

use super::Picker;
use super::entries::{Entry, SavedGame};
use crate::cli::screen::event_loop::Page;
use crate::cli::screen::input::Input;
use crate::cli::screen::painter::{
    Painter, Row, Span, Tone, after, centred, extent, under, wrapped,
};
use crate::engine::{Kind, Puzzle};
use crate::format::counted;
use crate::grid::Direction;
use crate::session::{Daily, Key, Statistics, wording};
use crate::view::text::Layout;

const PAGE_WIDTH: u16 = 90;
const LIST_WIDTH: u16 = 25;

impl Page for Picker {
    fn draw(&mut self, painter: &mut Painter<'_>) {
        painter.header("Choose a puzzle", &self.totals());
        let body = centred(under(painter.body(), 1), PAGE_WIDTH);
        self.draw_list(painter, Rect { width: LIST_WIDTH.min(body.width), ..body });
        let area = after(body, LIST_WIDTH + 2);
        let mut bar = vec![Span::key("Enter", "play", Input::Key(Key::Enter))];
        match self.entry() {
            Some(Entry::New(kind, template)) => {
                painter.rows(area, &self.about_kind(&**kind, template, area.width));
                bar.push(Span::key(
                    "Left, Right, digits",
                    "size",
                    Input::Key(Key::Arrow(Direction::Right)),
                ));
                bar.push(Span::key("Tab", "difficulty", Input::Key(Key::Tab)));
            }
            Some(Entry::Saved(SavedGame { last_played, preview: Some(Ok(puzzle)), .. })) => {
                let left = painter.rows(area, &self.about_game(puzzle, *last_played, area.width));
                draw_preview(painter, left, puzzle);
                bar.push(Span::key("Delete", "throw away", Input::Key(Key::Delete)));
            }
            Some(Entry::Saved(SavedGame { preview: Some(Err(cause)), .. })) => {
                let words = format!("This cannot be read: {cause}.\n\n{}", self.error);
                painter.rows(area, &wrapped(&words, Tone::Bad, area.width));
                bar.push(Span::key("Delete", "throw away", Input::Key(Key::Delete)));
            }
            Some(Entry::Daily(daily)) => {
                painter.rows(area, &self.about_daily(daily, area.width));
            }
            Some(Entry::Saved(_)) | None => {}
        }
        bar.push(Span::key("Esc", "quit", Input::Key(Key::Escape)));
        painter.bar(bar);
    }
}

impl Picker {
    fn draw_list(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let (mut rows, mut chosen_row, mut last_heading) = (Vec::new(), 0, "");
        for (number, entry) in self.entries.iter().enumerate() {
            let heading = match entry {
                Entry::New(..) | Entry::Daily(_) => "New game",
                Entry::Saved(_) if matches!(last_heading, "" | "Resume") => "Resume",
                Entry::Saved(_) => "Older games",
            };
            if std::mem::replace(&mut last_heading, heading) != heading {
                rows.extend((number > 0).then(Row::new));
                rows.push(vec![Span::new(heading, Tone::Strong)]);
            }
            let (mut sign, mut tone) = (' ', Tone::Plain);
            if number == self.chosen {
                (sign, tone, chosen_row) = ('>', Tone::Chosen, rows.len());
            }
            let text = format!("{sign} {:1$}", entry.name(), LIST_WIDTH.into());
            rows.push(vec![Span::new(text, tone).on_click(Input::Choice(number))]);
        }
        let least = (chosen_row + 1).saturating_sub(area.height.into());
        self.scrolled = self.scrolled.min(chosen_row.saturating_sub(1)).max(least);
        painter.rows(area, rows.get(self.scrolled..).unwrap_or_default());
    }

    fn about_kind(&self, kind: &dyn Kind, template: &Puzzle, width: u16) -> Vec<Row> {
        let board = template.board();
        let size = self.size.unwrap_or(board.size());
        let size = match board.named_sizes().iter().find(|&&(_, named)| named == size) {
            _ if !self.typed_size.is_empty() => format!("{}_", self.typed_size),
            Some((name, _)) => format!("{size} {name}"),
            None => size.to_string(),
        };
        let difficulty = self.difficulty.map_or("any", |tier| tier.name());
        let button = |text: &str, input| Span::new(text, Tone::Strong).on_click(input);
        let mut rows = vec![vec![Span::new(kind.name(), Tone::Strong)]];
        rows.extend(wrapped(&wording::sentence(kind.summary()), Tone::Plain, width));
        rows.extend([
            Row::new(),
            vec![
                Span::new("Size      ", Tone::Plain),
                button("<", Input::Key(Key::Arrow(Direction::Left))),
                Span::new(format!("{size:^18}"), Tone::Plain),
                button(">", Input::Key(Key::Arrow(Direction::Right))),
            ],
            vec![
                Span::new("Difficulty", Tone::Plain),
                Span::new(format!("   {difficulty:^18}"), Tone::Plain)
                    .on_click(Input::Key(Key::Tab)),
                button(">", Input::Key(Key::Tab)),
            ],
            Row::new(),
        ]);
        rows.extend(self.error_rows(width));
        if let Some(own) = self.statistics.kinds.iter().find(|it| it.kind == kind.name()) {
            let mean = own.mean_milliseconds.map(|it| wording::time(Duration::from_millis(it)));
            let mean = mean.map(|time| format!(" Without help you take {time} on average."));
            let words = format!("Won {} of {}.{}", own.won, own.played, mean.unwrap_or_default());
            rows.extend(wrapped(&words, Tone::Plain, width).into_iter().chain([Row::new()]));
        }
        let records = self.records.iter().filter(|record| record.kind == kind.name());
        let times =
            records.map(|it| format!("{:>8}  {}", wording::exact_time(it.time()), it.class));
        let times: Vec<Row> = times.map(|line| vec![Span::new(line, Tone::Plain)]).collect();
        if !times.is_empty() {
            rows.push(vec![Span::new("Best times", Tone::Strong)]);
            rows.extend(times.into_iter().chain([Row::new()]));
        }
        // The rules may have figures that hold only for the usual size.
        if self.size.is_none() && self.typed_size.is_empty() {
            rows.extend(wrapped(&wording::rules(template), Tone::Quiet, width));
        }
        rows
    }

    fn totals(&self) -> Vec<String> {
        let Statistics { played, won, streak, longest_streak, .. } = self.statistics;
        let streak = format!("streak {} (longest {longest_streak})", counted(streak, "day"));
        if played == 0 { Vec::new() } else { vec![format!("won {won} of {played}"), streak] }
    }

    fn about_daily(&self, daily: &Daily, width: u16) -> Vec<Row> {
        let Daily { date, kind, size, difficulty } = daily;
        let done = if self.statistics.is_daily_done { "You have solved it. " } else { "" };
        let words = format!(
            "Today everyone has the same {size} {kind}, which is {difficulty}.\n\n\
             {done}Your streak of daily puzzles is {}.\n",
            counted(self.statistics.daily_streak, "day")
        );
        let head = vec![Span::new(format!("The daily puzzle for {date}"), Tone::Strong)];
        [vec![head], wrapped(&words, Tone::Plain, width), self.error_rows(width)].concat()
    }

    fn about_game(&self, puzzle: &Puzzle, last_played: SystemTime, width: u16) -> Vec<Row> {
        let moves = counted(puzzle.played().iter().filter(|step| step.counts()).count(), "move");
        let time = wording::time(Duration::from_secs(puzzle.about.elapsed));
        let words =
            format!("{moves} in {time}, {}", ago(last_played.elapsed().unwrap_or_default()));
        let head = [Span::new(puzzle.name(), Tone::Strong), Span::new(words, Tone::Plain)];
        let head = head.into_iter().map(|span| vec![span]).chain([Row::new()]);
        head.chain(self.error_rows(width)).collect()
    }

    fn error_rows(&self, width: u16) -> Vec<Row> {
        let mut rows = wrapped(&self.error, Tone::Bad, width);
        rows.extend((!rows.is_empty()).then(Row::new));
        rows
    }
}

fn draw_preview(painter: &mut Painter<'_>, area: Rect, puzzle: &Puzzle) {
    let Some(scene) = puzzle.scene() else { return };
    let layout = Layout::fitting(&scene, painter.look.unicode, extent(area));
    let window = layout.window(Default::default(), Default::default(), extent(area));
    painter.canvas(area, &layout.paint(&window));
}

fn ago(time: Duration) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(seconds, _)| time.as_secs() >= seconds) {
        Some((seconds, unit)) => {
            format!("{} ago", counted((time.as_secs() / seconds) as usize, unit))
        }
        None => "just now".to_string(),
    }
}
