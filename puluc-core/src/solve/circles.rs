//! Circles: sets of points among which one chooser can go anywhere, and stay for ever.
//!
//! In the study of Markov decision processes they are called maximal end components.

use super::{
    chain::Budget,
    puzzle::{Point, Target},
};
use crate::game::Side;

/// Makes each circle one choice of side 0's: any of its ways out, or a draw by staying.
pub(super) fn close_up(points: &mut [Point], budget: &mut Budget<'_>) -> Option<()> {
    let heads = find(points, budget)?;
    let mut ways_out = vec![Vec::new(); points.len()];
    for (point, &head) in points.iter_mut().zip(&heads) {
        let Some(head) = head else { continue };
        let edges = std::mem::replace(&mut point.edges, vec![(Target::Point(head), 1.0)]);
        ways_out[head]
            .extend(edges.into_iter().filter(|edge| head_of(edge.0, &heads) != Some(head)));
    }
    for (at, mut edges) in ways_out.into_iter().enumerate().filter(|&(at, _)| heads[at] == Some(at))
    {
        edges.push((Target::End(0.0), 1.0));
        points[at] = Point { chooser: Some(Side::Zero), edges };
    }
    Some(())
}

fn head_of(target: Target, heads: &[Option<usize>]) -> Option<usize> {
    match target {
        Target::Point(to) => heads[to],
        Target::End(_) => None,
    }
}

/// For each point in a circle, the one point that stands for that circle.
fn find(points: &[Point], budget: &mut Budget<'_>) -> Option<Vec<Option<usize>>> {
    let mut heads = vec![Some(0); points.len()];
    drop_leavers(points, &mut heads, budget)?;
    loop {
        heads = components(points, &heads);
        if !drop_leavers(points, &mut heads, budget)? {
            return Some(heads);
        }
    }
}

/// Drops the points that cannot be sure to stay in their set. Says whether there were any.
fn drop_leavers(
    points: &[Point],
    heads: &mut [Option<usize>],
    budget: &mut Budget<'_>,
) -> Option<bool> {
    for pass in 0.. {
        budget.spend(30 * points.len())?;
        let mut has_dropped = false;
        for (at, point) in points.iter().enumerate() {
            let mut inside = point.edges.iter().map(|edge| head_of(edge.0, heads) == heads[at]);
            let stays = heads[at].is_none()
                || if point.chooser.is_some() { inside.any(|it| it) } else { inside.all(|it| it) };
            if !stays {
                (heads[at], has_dropped) = (None, true);
            }
        }
        if !has_dropped {
            return Some(pass > 0);
        }
    }
    None
}

/// Splits each of `sets` into its strongly connected components, by Gabow's path-based search.
fn components(points: &[Point], sets: &[Option<usize>]) -> Vec<Option<usize>> {
    let (mut heads, mut depths) = (vec![None; points.len()], vec![None; points.len()]);
    let (mut open, mut roots) = (Vec::new(), Vec::new());
    for first in (0..points.len()).filter(|&at| sets[at].is_some()) {
        let mut path = if depths[first].is_none() { vec![(first, 0)] } else { Vec::new() };
        while let Some((at, edge)) = path.pop() {
            if edge == 0 {
                depths[at] = Some(open.len());
                roots.push(open.len());
                open.push(at);
            }
            let Some(&(target, _)) = points[at].edges.get(edge) else {
                if let Some(root) = roots.pop_if(|root| Some(*root) == depths[at]) {
                    open.drain(root..).for_each(|member| heads[member] = Some(at));
                }
                continue;
            };
            path.push((at, edge + 1));
            match target {
                Target::Point(to) if sets[to] == sets[at] && heads[to].is_none() => {
                    match depths[to] {
                        Some(depth) => roots.truncate(roots.partition_point(|&root| root <= depth)),
                        None => path.push((to, 0)),
                    }
                }
                _ => {}
            }
        }
    }
    heads
}
