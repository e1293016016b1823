//! A win written out: the attacker's answer to every defence.

use super::path::{ByHash, Path};
use super::vct::Vct;
use super::{Method, SolveError, Tactic};
use crate::game::{Foul, Game, GameError, Point, Side};
use crate::position::{Class, Square, Threat};

/// A forced win, with an answer to every defence.
///
/// ```
/// use wuzi::solver::{Options, solve};
///
/// let game = "f8a1g8a15h6o1h7o15".parse::<wuzi::record::GameTree>()?.game()?;
/// let solution = solve(&game, Options::default())?;
/// let proof = solution.proof().expect("a double three wins");
/// assert_eq!(proof.answer(&[])?.point, "h8".parse()?);
/// // Every defence has an answer, even one that is too weak to be listed.
/// assert_eq!(proof.answer(&["b2".parse()?])?.plies, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    game: Game,
    /// In post-order: an attack comes after the attacks that follow it, so the first move is the
    /// last entry. Lines that transpose share entries.
    pub(super) attacks: Vec<Attack>,
    method: Method,
    /// The shape that the first move makes, such as a four-three, if that alone wins.
    shape: Option<Tactic>,
}

/// One move of the attacker, and the indices of those that follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub point: Point,
    pub plies: usize,
    /// Each defence with the index of its answer, the most stubborn first.
    pub defences: Vec<(Point, usize)>,
    /// The VCF that answers any other move. A four needs none.
    pub threat: Option<usize>,
    pub trap: Option<(Point, Foul)>,
}

/// One move of the attacker in a [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The attacker's move.
    pub point: Point,
    /// The most plies that it takes to make five, this move being the first.
    pub plies: usize,
    /// The replies that disturb its threat, the most stubborn first.
    pub defences: Vec<Point>,
    /// The point that black would have to take but may not, and why.
    pub trap: Option<(Point, Foul)>,
}

impl Proof {
    /// The position that is won by the side to move.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The side that wins.
    pub fn attacker(&self) -> Side {
        self.game.side_to_move()
    }

    /// [`Method::Vcf`] if the attacker plays nothing but fours.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The ply on which the five is made against the most stubborn defence.
    pub fn plies(&self) -> usize {
        self.first().plies
    }

    /// Both sides' moves against the most stubborn defence, up to the five or to the [trap](Self::trap).
    pub fn main_line(&self) -> Vec<Point> {
        self.line_from(self.first())
    }

    /// If the main line ends because black may not defend: the point, and why it is forbidden.
    pub fn trap(&self) -> Option<(Point, Foul)> {
        self.stubborn_attacks(self.first()).last()?.trap
    }

    /// What a player would call this win.
    pub fn tactic(&self) -> Tactic {
        let trap = self.trap().map(|(point, foul)| Tactic::FoulTrap(point, foul));
        self.shape.or(trap).unwrap_or(match self.method {
            Method::Vcf => Tactic::Vcf,
            Method::Vct => Tactic::Vct,
        })
    }

    /// The attacker's next move, after the defender has answered the earlier ones with `defences`.
    /// With none, it is the first move.
    ///
    /// # Errors
    /// If a defence is off the board, on a stone, a foul, or comes after the five.
    pub fn answer(&self, defences: &[Point]) -> Result<Step, SolveError> {
        let (mut game, mut attack) = (self.game.clone(), self.first());
        let mut five;
        for &defence in defences {
            game.play(attack.point)?;
            if let Some(foul) = game.foul(defence).filter(|_| game.outcome().is_none()) {
                return Err(SolveError::Forbidden(defence, foul));
            }
            game.play(defence)?;
            let listed = attack.defences.iter().find(|&&(point, _)| point == defence);
            let next = listed.map(|&(_, next)| next).or(attack.threat);
            attack = match game.free_points().find(|&point| game.wins(point, self.attacker())) {
                Some(point) => {
                    five = Attack::five(point);
                    &five
                }
                None => &self.attacks[next.ok_or(GameError::Over)?],
            };
        }
        game.play(attack.point)?;
        // The threatened VCF was recorded without the defender's latest stone, which may have
        // changed the fouls.
        let foul = |point| Some((point, game.foul(point)?));
        let listed = attack.defences.iter().map(|&(point, _)| point);
        let (defences, fouls): (Vec<_>, Vec<_>) = listed.partition(|&point| foul(point).is_none());
        let traps = attack.trap.map(|(point, _)| point).into_iter().chain(fouls);
        let trap = traps.filter(|_| defences.is_empty()).find_map(foul);
        Ok(Step { point: attack.point, plies: attack.plies, defences, trap })
    }

    pub(super) fn first(&self) -> &Attack {
        self.attacks.last().expect("a proof has a move")
    }

    pub(super) fn line_from(&self, attack: &Attack) -> Vec<Point> {
        let defence = |attack: &Attack| attack.defences.first().map(|&(point, _)| point);
        let moves =
            self.stubborn_attacks(attack).map(|attack| [Some(attack.point), defence(attack)]);
        moves.flatten().flatten().collect()
    }

    fn stubborn_attacks<'a>(&'a self, first: &'a Attack) -> impl Iterator<Item = &'a Attack> {
        let next = |attack: &&Attack| attack.defences.first().map(|&(_, next)| &self.attacks[next]);
        std::iter::successors(Some(first), next)
    }

    /// Writes out the win that has been found for `first` in the present position, which is `game`.
    pub(super) fn extract(vct: &mut Vct, game: Game, first: Square, method: Method) -> Self {
        let nodes = vct.vcf.path.nodes;
        let mut writer =
            Writer { attacks: Vec::new(), written: Default::default(), method, has_threats: false };
        let index = writer.write_move(vct, first);
        let shape = shape(&vct.vcf.path, first, writer.attacks[index].plies);
        // Replaying a known proof does not count as searching.
        vct.vcf.path.nodes = nodes;
        let method = if writer.has_threats { Method::Vct } else { Method::Vcf };
        Self { game, attacks: writer.attacks, method, shape }
    }
}

impl Attack {
    fn five(point: Point) -> Self {
        Self { point, plies: 1, defences: Vec::new(), threat: None, trap: None }
    }
}

/// The shape that `square` makes, if that shape alone explains a win in `plies`.
fn shape(path: &Path, square: Square, plies: usize) -> Option<Tactic> {
    let makes = |threat| path.makes(square, path.side(), threat);
    let name = match plies {
        1 => Tactic::Five,
        3 if path.count_lines(square, Class::is_four) > 1 => Tactic::DoubleFour,
        3 if makes(Threat::OpenFour) => Tactic::OpenFour,
        5 if makes(Threat::FourThree) => Tactic::FourThree,
        5 if makes(Threat::DoubleThree) => Tactic::DoubleThree,
        _ => return None,
    };
    Some(name(square.point()))
}

/// Walks through what a search has proven.
struct Writer {
    attacks: Vec<Attack>,
    /// The index in `attacks` of each position that has been written, by its hash.
    written: ByHash<usize>,
    /// Whether to follow the VCF search's moves or the VCT search's.
    method: Method,
    has_threats: bool,
}

impl Writer {
    fn write(&mut self, vct: &mut Vct) -> usize {
        // A threat must be followed by fours alone, even where threes are known to be quicker.
        let key = vct.vcf.path.hash() ^ self.method as u64;
        if let Some(&index) = self.written.get(&key) {
            return index;
        }
        let win = if self.method == Method::Vcf { vct.vcf.known_win() } else { vct.known_win() };
        let index = self.write_move(vct, win.expect("every position of a proof is known").0);
        self.written.insert(key, index);
        index
    }

    fn write_move(&mut self, vct: &mut Vct, square: Square) -> usize {
        let attack = match vct.vcf.path.makes(square, vct.vcf.path.side(), Threat::Five) {
            true => Attack::five(square.point()),
            false => vct.after(square, |vct| self.write_defences(vct, square.point())),
        };
        self.attacks.push(attack);
        self.attacks.len() - 1
    }

    fn write_defences(&mut self, vct: &mut Vct, point: Point) -> Attack {
        let is_four = vct.vcf.path.faces_five();
        self.has_threats |= !is_four;
        let threat = if is_four { None } else { vct.after(None, |vct| self.write_threat(vct)) };
        let (squares, _) = vct.defences(true);
        let path = &mut vct.vcf.path;
        let mut squares: Vec<Square> = squares.iter().collect();
        squares.retain(|&square| threat.is_none_or(|vcf| !self.wins_after(path, square, vcf)));

        let attacker = !path.side();
        let fives = path.points_making(attacker, Threat::Five);
        if squares.is_empty() {
            // Nothing stops the five, but the defender still has to move.
            squares.extend(fives.iter().filter(|&square| path.is_legal(square)));
        }
        let trap = squares.is_empty().then(|| {
            let needed = threat.map(|vcf| self.attacks[vcf].point);
            let point = needed.or_else(|| Some(fives.iter().next()?.point()))?;
            Some((point, path.game().foul(point)?))
        });
        // Among replies that lose equally fast, show one that at least stops something.
        squares.sort_by_key(|&square| !path.code(square, attacker).rank());

        let answer = |square: Square| (square.point(), vct.after(square, |vct| self.write(vct)));
        let mut defences: Vec<_> = squares.into_iter().map(answer).collect();
        defences.sort_by_key(|&(_, next)| !self.attacks[next].plies);
        let answers = defences.iter().map(|&(_, next)| next).chain(threat);
        let plies = 2 + answers.map(|next| self.attacks[next].plies).max().unwrap_or(1);
        Attack { point, plies, defences, threat, trap: trap.flatten() }
    }

    fn write_threat(&mut self, vct: &mut Vct) -> Option<usize> {
        vct.vcf.known_win()?;
        let method = std::mem::replace(&mut self.method, Method::Vcf);
        let index = self.write(vct);
        self.method = method;
        Some(index)
    }

    /// Whether the VCF at `index` wins, move for move, after the defender's `reply`.
    fn wins_after(&self, path: &mut Path, reply: Square, index: usize) -> bool {
        let Attack { point, plies, defences, .. } = &self.attacks[index];
        let four = Square::from(*point);
        path.push(reply);
        let mut wins = path.five().is_some();
        if !wins && *plies > 1 && path.is_legal(four) && path.is_four(four) {
            path.push(four);
            let answer = |block: Square| defences.iter().find(|(point, _)| *point == block.point());
            wins = path.five().is_none()
                && path.legal_blocks().all(|block| {
                    answer(block).is_some_and(|&(_, next)| self.wins_after(path, block, next))
                });
            path.pop();
        }
        path.pop();
        wins
    }
}
