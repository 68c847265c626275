//! What an engine says of itself in answer to `uci`.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::launch::UciOption;
use super::quote::quote;
use crate::Fault;

/// No engine has this many options, so a program that lists them for ever fills no memory.
const MAX_OPTIONS: usize = 1_000;

/// An engine's name and options.
#[derive(Debug, Default)]
pub struct Identity {
    pub(super) name: Option<String>,
    /// By name in lower case.
    options: HashMap<String, Declaration>,
}

#[derive(Debug)]
struct Declaration {
    /// As the engine spells it, which some insist on.
    name: String,
    values: Values,
}

/// What an option may be set to, by UCI's names for its types.
#[derive(Debug)]
enum Values {
    Spin(RangeInclusive<i64>),
    Check,
    Combo(Vec<String>),
    Any,
}

impl Identity {
    /// Takes in one line of the answer.
    pub fn read_line(&mut self, line: &str) {
        // UCI allows any white space between words.
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(name) = line.strip_prefix("id name ") {
            self.name = Some(quote(name.trim()));
        }
        if let Some(rest) = line.strip_prefix("option name ")
            && let Some((name, kind)) = rest.split_once(" type ")
            && self.options.len() < MAX_OPTIONS
        {
            let declaration = Declaration { name: quote(name.trim()), values: Values::read(kind) };
            self.options.insert(declaration.name.to_lowercase(), declaration);
        }
    }

    /// The most lines that it can give.
    pub fn max_lines(&self) -> usize {
        match self.options.get("multipv").map(|option| &option.values) {
            Some(Values::Spin(range)) => (*range.end()).try_into().unwrap_or(1).max(1),
            _ => 1,
        }
    }

    /// The ratings that it can play at, if it can limit its strength.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<i64>> {
        self.options.get("uci_limitstrength")?;
        match &self.options.get("uci_elo")?.values {
            Values::Spin(range) if !range.is_empty() => Some(range.clone()),
            _ => None,
        }
    }

    /// The command that sets `option`. Engines ignore a setting that they cannot take, which would
    /// quietly give other results than were asked for, so that is an error here.
    pub(super) fn setoption(&self, option: &UciOption) -> Result<String, Fault> {
        let declared = self.options.get(&option.name.to_lowercase());
        let Declaration { name, values } =
            declared.ok_or_else(|| Fault::NoOption(quote(&option.name)))?;
        let value = &option.value;
        let command = |value| Ok(format!("setoption name {name} value {value}"));
        let expected = match values {
            Values::Spin(range) if !value.parse().is_ok_and(|number| range.contains(&number)) => {
                format!("a number from {} to {}", range.start(), range.end())
            }
            Values::Check if value.parse::<bool>().is_err() => "true or false".to_owned(),
            Values::Combo(choices) => {
                if let Some(choice) =
                    choices.iter().find(|choice| choice.eq_ignore_ascii_case(value))
                {
                    return command(choice);
                }
                let choices: Vec<String> = choices.iter().map(|choice| quote(choice)).collect();
                format!("one of `{}`", choices.join("`, `"))
            }
            _ => return command(value),
        };
        Err(Fault::BadValue { option: name.clone(), expected, found: quote(value) })
    }
}

impl Values {
    /// From what follows `type`, such as `spin default 1 min 1 max 500`.
    fn read(text: &str) -> Self {
        let after = |key| text.split_whitespace().skip_while(|&word| word != key).nth(1);
        let bound = |key| after(key)?.parse().ok();
        match (text.split_whitespace().next(), bound("min"), bound("max")) {
            (Some("spin"), Some(min), Some(max)) => Self::Spin(min..=max),
            (Some("check"), ..) => Self::Check,
            (Some("combo"), ..) if text.contains(" var ") => {
                let choices = text.split(" var ").skip(1);
                // The default may come after the choices.
                let choices = choices.filter_map(|choice| choice.split(" default ").next());
                Self::Combo(choices.map(str::to_owned).collect())
            }
            _ => Self::Any,
        }
    }
}
