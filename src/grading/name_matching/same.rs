//! `--same 'Annie=Ann Lee'`: the instructor's word that two names are one student's, which outweighs all else.

use super::names::{Closeness, closeness, without_id};
use crate::base::order::sorted_by;
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result};
use crate::formats::work::student_key;
use crate::grading::class::ClassMember;

/// The row keeps the second name, unless only the first is on the roster. Gives a note for each name that is nobody's.
pub fn join(members: &mut Vec<ClassMember>, pairs: &[String], has_roster: bool) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for pair in pairs {
        let (first, second) = names_in(pair)?;
        match (find(members, first)?, find(members, second)?) {
            (Some(one), Some(other)) if members[other].is_off_roster && !members[one].is_off_roster => {
                merge(members, other, one);
            }
            (Some(one), Some(other)) => merge(members, one, other),
            (Some(one), None) => {
                let (member, mut other_name) = (&mut members[one], second.to_string());
                if member.is_off_roster || !has_roster {
                    std::mem::swap(&mut member.name, &mut other_name);
                }
                member.other_names.push(other_name);
            }
            (None, other) => {
                notes.push(format!("`--same` names \"{}\", from whom there is no work.", excerpt(first)));
                if let Some(other) = other {
                    members[other].other_names.push(first.to_string());
                }
            }
        }
    }
    Ok(notes)
}

/// For those that a browser has stored, perhaps for another class. One counts only where both its names are clear.
pub fn join_known(members: &mut Vec<ClassMember>, pairs: &[String], has_roster: bool) -> Result<()> {
    for pair in pairs {
        let is_known = |name| matches!(find(members, name), Ok(Some(_)));
        if names_in(pair).is_ok_and(|(first, second)| is_known(first) && is_known(second)) {
            join(members, std::slice::from_ref(pair), has_roster)?;
        }
    }
    Ok(())
}

fn names_in(pair: &str) -> Result<(&str, &str)> {
    let names: Vec<&str> = pair.split('=').map(|name| name.trim().trim_matches('\'')).collect();
    match names[..] {
        [first, second] if !first.is_empty() && !second.is_empty() => Ok((first, second)),
        _ => Err(Kind::Syntax
            .error(format!("\"{}\" is not two names with `=` between them.", excerpt(pair)))
            .hint("For example: `--same \"Annie=Ann Lee\"`.")),
    }
}

fn find(members: &[ClassMember], name: &str) -> Result<Option<usize>> {
    let called = |is_theirs: &dyn Fn(&str) -> bool| {
        let has_name = |member: &ClassMember| {
            is_theirs(&member.name) || member.other_names.iter().any(|own| is_theirs(own))
        };
        Vec::from_iter((0..members.len()).filter(|&at| has_name(&members[at])))
    };
    let mut found = called(&|own| student_key(own) == student_key(name));
    if found.is_empty() {
        found = called(&|own| closeness(without_id(own), name) != Closeness::Unlike);
    }
    if found.len() > 1 {
        let names = listed(found.iter().map(|&at| format!("\"{}\"", excerpt(&members[at].name))), "or");
        return Err(Kind::Syntax
            .error(format!("\"{}\" could be {names}.", excerpt(name)))
            .hint("Give `--same` one of those."));
    }
    Ok(found.pop())
}

fn merge(members: &mut Vec<ClassMember>, from: usize, into: usize) {
    if from == into {
        return;
    }
    let joined = members.remove(from);
    let member = &mut members[if into > from { into - 1 } else { into }];
    member.papers = sorted_by(member.papers.iter().copied().chain(joined.papers), |paper| paper.hand_in.time);
    member.other_names.push(joined.name);
    member.other_names.extend(joined.other_names);
}
