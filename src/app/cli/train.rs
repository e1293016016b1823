//! `wuzi train`: the steps of a generation, one by one or all together.

use std::io::{self, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::output::{Kind, Output, Overwrite};
use crate::app::arena::Shard;
use crate::app::model_loader::load_model;
use crate::app::train::gate::{Contender, Gate};
use crate::app::train::self_play::SelfPlay;
use crate::app::train::{League, data, fit, tune};
use crate::engine::Limits;
use crate::eval::Model;
use crate::search::Params;

/// The leagues are played in turn, so one that is listed more often gets more games.
const LEAGUES: &str = "freestyle,standard,renju,freestyle:20,renju,caro,freestyle,standard,renju,freestyle:20,standard,caro-exact";

const MODEL: Kind = Kind { name: "a model", marks: &["WUZIMODL"] };

/// Make a better model from the engine's own games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuzi train generation --data ~/.cache/wuzi --out better.model")]
pub struct Args {
    #[command(subcommand)]
    step: Step,
    /// The model to start from: a file, or "none" for the hand-set weights [default: the shipped one]
    #[arg(long, global = true, value_name = "FILE")]
    model: Option<PathBuf>,
    /// The rules and sizes to play, in turn
    #[arg(long, global = true, value_name = "RULE[:SIZE],..", value_delimiter = ',', default_value = LEAGUES)]
    leagues: Vec<League>,
    /// Positions to search for a move
    #[arg(long, global = true, default_value = "5000")]
    nodes: NonZeroU64,
    /// Decides the games [default: 0; for a generation, the first that has games left to play]
    #[arg(long, global = true)]
    seed: Option<u64>,
    /// Threads to play or fit with
    #[arg(long, global = true, value_name = "N", default_value = "1")]
    concurrency: NonZeroUsize,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Play, fit to every game in the folder, and keep the new model if it wins a match
    #[command(
        after_help = "Example:\n  wuzi train generation --model none --data games --out first.model"
    )]
    Generation {
        #[command(flatten)]
        play: PlayArgs,
        #[command(flatten)]
        fit: FitArgs,
        #[command(flatten)]
        gate: MatchArgs,
    },
    /// Play games into a folder. Run again, it carries on
    #[command(
        after_help = "Example:\n  wuzi train play --data games --games 50000 --seed 2 --shard 1/4"
    )]
    Play(PlayArgs),
    /// Fit a model to games
    #[command(after_help = "Example:\n  wuzi train fit games --out new.model")]
    Fit {
        /// Files of games, or folders of them
        #[arg(required = true)]
        data: Vec<PathBuf>,
        #[command(flatten)]
        fit: FitArgs,
    },
    /// Match a model or search constants against the starting ones; fails unless they win
    #[command(
        after_help = "Example:\n  wuzi train gate new.model\n  wuzi train gate --set aspiration=20"
    )]
    Gate {
        /// The challenger's model [default: the starting one]
        challenger: Option<PathBuf>,
        /// A search constant of the challenger
        #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
        set: Vec<String>,
        #[command(flatten)]
        gate: MatchArgs,
    },
    /// Tune the search constants by SPSA, and print them
    #[command(after_help = "Example:\n  wuzi train tune --pairs 20000 --nodes 20000")]
    Tune(MatchArgs),
}

#[derive(clap::Args)]
struct PlayArgs {
    /// The folder of games; keep it outside the repository
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Games to play, in all shards together
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: u32,
    /// Play only the Ith of N parts
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
}

#[derive(clap::Args)]
struct FitArgs {
    /// Where to write the model
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 4)]
    epochs: usize,
    /// What to fit [default: the network if the starting model has one, else the tables]
    #[arg(long)]
    part: Option<Part>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// The tables; the new model has no network
    Tables,
    /// The network, which corrects the tables
    Network,
}

#[derive(clap::Args)]
struct MatchArgs {
    /// Openings to play with both colours
    #[arg(long, value_name = "N", default_value = "1000")]
    pairs: NonZeroU64,
    /// Give each move this time instead of --nodes, to count what a change costs in speed
    #[arg(long, value_name = "MS")]
    turn_ms: Option<NonZeroU64>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let model = match args.model.as_deref() {
        None => Model::shipped(),
        Some(path) if path == "none" => Arc::new(Model::hand_set()),
        Some(path) => Arc::new(load_model(path)?),
    };
    let start = Contender::new(model);
    match &args.step {
        Step::Play(play) => args.play(args.self_play(&start, play), play),
        Step::Fit { data, fit } => {
            let file = fit.overwrite.claim(&fit.out, &MODEL)?;
            save(&*args.fit(&start, data, fit)?, &file)
        }
        Step::Generation { play, fit, gate } => {
            let file = fit.overwrite.claim(&fit.out, &MODEL)?;
            let mut self_play = args.self_play(&start, play);
            while args.seed.is_none() && self_play.is_played(&play.data)? {
                self_play.seed += 1;
            }
            args.play(self_play, play)?;
            let model = args.fit(&start, std::slice::from_ref(&play.data), fit)?;
            args.gate(&Contender::new(model.clone()), &start, gate)?;
            save(&model, &file)
        }
        Step::Gate { challenger, set, gate } => {
            let model = challenger
                .as_deref()
                .map(load_model)
                .transpose()?
                .map_or(start.model.clone(), Arc::new);
            let params = changed(Params::default(), set)?;
            args.gate(&Contender { model, params }, &start, gate)
        }
        Step::Tune(pairs) => {
            let mut tuned = tune::tune(&start, &args.conditions(pairs), &progress("tuning"))?;
            let settings: Vec<String> =
                tuned.knobs().iter().map(|(name, value, _)| format!("{name}={value}")).collect();
            writeln!(io::stdout(), "{}", settings.join(","))?;
            Ok(())
        }
    }
}

impl Args {
    fn self_play(&self, start: &Contender, play: &PlayArgs) -> SelfPlay<'_> {
        SelfPlay {
            model: start.model.clone(),
            leagues: &self.leagues,
            games: play.games,
            nodes: self.nodes.get(),
            seed: self.seed.unwrap_or(0),
            shard: play.shard,
        }
    }

    fn play(&self, self_play: SelfPlay, play: &PlayArgs) -> anyhow::Result<()> {
        let positions = self_play.run(&play.data, self.concurrency.get(), &progress("playing"))?;
        writeln!(io::stdout(), "Played {positions} new positions")?;
        Ok(())
    }

    fn fit(
        &self,
        start: &Contender,
        data: &[PathBuf],
        args: &FitArgs,
    ) -> anyhow::Result<Arc<Model>> {
        let method = match (args.part, start.model.network()) {
            (Some(Part::Tables), _) | (None, None) => fit::tables::fit,
            (Some(Part::Network), _) | (None, Some(_)) => fit::network::fit,
        };
        let games = data::read_all(data)?;
        let fitted = fit::fit(
            method,
            &start.model,
            &games,
            (args.epochs, self.concurrency.get()),
            &progress("fitting"),
        )?;
        writeln!(
            io::stdout(),
            "Fitted {} positions. Held-out loss before: {}; after: {}",
            fitted.positions,
            fitted.loss_before,
            fitted.loss_after
        )?;
        Ok(fitted.model)
    }

    fn conditions(&self, size: &MatchArgs) -> Gate<'_> {
        let limits = match size.turn_ms {
            Some(turn) => Limits::default().with_turn(Duration::from_millis(turn.get())),
            None => Limits::default().with_nodes(self.nodes.get()),
        };
        let (pairs, threads) = (size.pairs.get(), self.concurrency.get());
        Gate { leagues: &self.leagues, pairs, limits, seed: self.seed.unwrap_or(0), threads }
    }

    fn gate(
        &self,
        challenger: &Contender,
        champion: &Contender,
        size: &MatchArgs,
    ) -> anyhow::Result<()> {
        let progress = progress("matching");
        let pairs = self.conditions(size).run([challenger, champion], |pairs| {
            progress(pairs.count() as usize, size.pairs.get() as usize)
        })?;
        drop(progress);
        let decided = pairs.decided();
        let elo = pairs.elo().context("no game was played")?;
        let limit = size.turn_ms.map_or(format!("{} nodes", self.nodes), |ms| format!("{ms} ms"));
        writeln!(
            io::stdout(),
            "Elo {elo} in {} games at {limit} a move, pairs {:?}, {decided} decided",
            2 * pairs.count(),
            pairs.0
        )?;
        ensure!(elo.low > 0.0, "the challenger was not shown to be stronger");
        Ok(())
    }
}

fn save(model: &Model, file: &Output) -> anyhow::Result<()> {
    file.write(model.to_bytes())?;
    Ok(writeln!(io::stdout(), "Wrote {:?}", file.path)?)
}

fn changed(mut params: Params, settings: &[String]) -> anyhow::Result<Params> {
    for setting in settings {
        let (name, value) =
            setting.split_once('=').with_context(|| format!("{setting:?} is not NAME=VALUE"))?;
        let knob = params.knobs().into_iter().find(|knob| knob.0 == name);
        let value: i16 = value.parse().with_context(|| format!("bad value in {setting:?}"))?;
        *knob.with_context(|| format!("no search constant is called {name:?}"))?.1 = value.into();
    }
    Ok(params)
}

fn progress(doing: &'static str) -> impl Fn(usize, usize) {
    let style = ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {eta}")
        .expect("the template is valid");
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_prefix(doing)
        .with_finish(ProgressFinish::AndClear);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}
