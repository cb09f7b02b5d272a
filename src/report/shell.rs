//! Words for a command that a reader will paste into sh, PowerShell or `cmd`.

use std::path::Path;

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "_-./=:+".contains(letter)
}

/// PowerShell takes curly quotes for straight ones.
fn breaks_out_of_quotes(letter: char) -> bool {
    letter.is_control() || "`\"\\“”„".contains(letter)
}

/// The word as all three take it, if there is such a form. Double quotes are the only ones that `cmd` knows, and a batch
/// file swallows a `%` even there.
pub fn portable(word: &str) -> Option<String> {
    if !word.is_empty() && word.chars().all(is_plain) {
        Some(word.into())
    } else {
        (!word.contains(breaks_out_of_quotes) && !word.contains(['$', '!', '%'])).then(|| format!("\"{word}\""))
    }
}

/// Windows takes `/` as well, which needs no quoting anywhere.
pub fn shell_path(path: &Path) -> String {
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let for_windows = || for_cmd_and_powershell(&path).filter(|_| cfg!(windows));
    portable(&path).or_else(for_windows).unwrap_or_else(|| in_single_quotes(&path, cfg!(windows)))
}

/// PowerShell leaves a `$` alone just before a closing quote, and joins the parts of a word that does not start with a quote.
fn for_cmd_and_powershell(path: &str) -> Option<String> {
    if path.contains(breaks_out_of_quotes) {
        return None;
    }
    if !path.contains('$') {
        return Some(format!("\"{path}\""));
    }
    let letters: Vec<char> = if path.starts_with(is_plain) { "" } else { "./" }.chars().chain(path.chars()).collect();
    let stretch = |letters: &[char]| match String::from_iter(letters) {
        plain if is_plain(letters[0]) => Some(plain),
        _ if letters.windows(2).any(|pair| pair[0] == '$' && pair[1] != ' ') => None,
        odd => Some(format!("\"{odd}\"")),
    };
    letters.chunk_by(|&a, &b| is_plain(a) == is_plain(b)).map(stretch).collect()
}

fn in_single_quotes(word: &str, for_powershell: bool) -> String {
    let escaped = |letter| match letter {
        '\'' | '‘' | '’' | '‚' | '‛' if for_powershell => format!("{letter}{letter}"),
        '\'' => r"'\''".into(),
        _ => String::from(letter),
    };
    format!("'{}'", word.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_no_shell_expands_goes_in_double_quotes() {
        assert_eq!(portable("a.b=0.1").unwrap(), "a.b=0.1");
        assert_eq!(portable("x=2,3").unwrap(), "\"x=2,3\"");
        assert_eq!(portable("x=a > 1 & (b)").unwrap(), "\"x=a > 1 & (b)\"");
        assert_eq!(["$HOME", "a`b", "a\"b", "wow!", "a\\b", "a\nb", "a=10%"].map(portable), [const { None }; 7]);
    }

    #[test]
    fn a_path_for_windows_has_no_single_quotes() {
        let quoted = ["wow!.toml", "$5 pack/a$b.toml"].map(|path| for_cmd_and_powershell(path).unwrap());
        assert_eq!(quoted, [r#""wow!.toml""#, r#"./"$"5" "pack/a"$"b.toml"#]);
    }

    #[test]
    fn each_shell_has_its_own_way_with_an_apostrophe() {
        assert_eq!(in_single_quotes("Al's $5", true), "'Al''s $5'");
        assert_eq!(shlex::split(&in_single_quotes("Al's $5", false)).unwrap(), ["Al's $5"]);
    }
}
