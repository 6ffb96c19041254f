//! The words of a roster that are not names: its headings, and the labels of rows that are no student.
//!
//! Each list is in lower case, with no accents. A heading is written without its spaces and `FILLERS`.

use crate::base::text::{fold, tidy};

const STUDENT: &str = "student students camper campers pupil pupils learner learners participant participants \
    child children kid kids candidate attendee member members eleve eleves etudiant etudiants etudiante alumno alumnos \
    alumna estudiante estudiantes aluno alunos estudante schuler schulerin teilnehmer leerling studente alunno elev";
const FILLERS: &str = "s of the your what is and legal official middle de del do du des la l d y e et und en";

const WHOLE: &str = "fullname fullnames displayname sortablename lastnamefirstname lastfirst namelastfirst \
    firstlastname firstlast firstnamelastname namefirstlast namesurname surnamename surnameforename \
    surnamefirstname nomcomplet nomprenom prenomnom nombrecompleto nombreapellido nombreapellidos \
    nombresapellidos apellidonombre apellidosnombre apellidosnombres nomecompleto cognomenome nomecognome \
    vollstandigername namevorname volledigenaam imieinazwisko adsoyad adısoyadı фио 姓名 氏名 名前 이름 성명";
/// The whole name, unless another column has a part of it.
const NAME: &str = "name names nom noms nombre nombres nome naam namn navn nimi nama الاسم";
const FIRST: &str = "firstname firstnames first fname given givenname givennames forename forenames \
    christianname christiannames othernames namefirst vorname prenom prenoms primernombre primeironome nomeproprio \
    voornaam fornamn fornavn etunimi imie jmeno keresztnev prenume ad adı имя ονομα 名";
const LAST: &str = "lastname lastnames last lname surname surnames familyname namelast nachname \
    familienname nomfamille apellido apellidos primerapellido apellidopaterno sobrenome apelido cognome \
    achternaam efternamn etternavn efternavn sukunimi nazwisko prijmeni vezeteknev nume soyad soyadı \
    фамилия επωνυμο 姓 성";
const ID: &str = "id idnumber userid sisuserid sisloginid loginid login username orgdefinedid githubid \
    email emailaddress mail mailaddress matricule matricula matrikelnummer";
/// How the word for some kind of name ends.
const NAME_ENDINGS: [&str; 6] = ["name", "names", "naam", "namn", "navn", "nimi"];

const LABELS: &str = "total totals subtotal sum count number average averages avg mean median maximum \
    minimum highest lowest overall standard deviation points possible score date due class \
    group team section period grade year form list roster register boys girls test demo \
    moyenne possibles classe groupe liste promedio puntos posibles fecha prueba clase grupo lista pontos \
    possiveis teste turma summe gesamt durchschnitt mittelwert punkte mogliche datum klasse gruppe \
    teststudent testteilnehmer";
/// Names too, and so labels only beside another.
const IN_LABELS: &str = "max min grand marks end page";
/// What makes a label of whatever follows it.
const OPENINGS: &str = "total totals subtotal average printed generated exported downloaded";
const STAFF: &str = "teacher editingteacher instructor organizer organiser owner ta assistant tutor grader \
    observer designer manager staff counsellor counselor";

/// What a column holds. Of those that can hold a whole name, the earlier is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnHeading {
    /// GitHub Classroom has names there, and Moodle has ids.
    Identifier,
    Whole,
    StudentsName,
    Name,
    Student,
    First,
    Last,
    Id,
    Role,
}

impl ColumnHeading {
    pub fn of(cell: &str) -> Option<ColumnHeading> {
        let letters: String = words(cell).into_iter().filter(|word| !has(FILLERS, word)).collect();
        let without_student =
            |student| letters.strip_prefix(student).or_else(|| letters.strip_suffix(student));
        let of_student = |rest: &str| match ColumnHeading::spelled(rest) {
            Some(ColumnHeading::Name) => Some(ColumnHeading::StudentsName),
            None if rest.is_empty() => Some(ColumnHeading::Student),
            None if has("number no", rest) => Some(ColumnHeading::Id),
            other => other,
        };
        ColumnHeading::spelled(&letters)
            .or_else(|| STUDENT.split(' ').filter_map(without_student).find_map(of_student))
    }

    fn spelled(letters: &str) -> Option<ColumnHeading> {
        let lists = [
            ("identifier", ColumnHeading::Identifier),
            (WHOLE, ColumnHeading::Whole),
            (NAME, ColumnHeading::Name),
            (FIRST, ColumnHeading::First),
            (LAST, ColumnHeading::Last),
            (ID, ColumnHeading::Id),
            ("role roles", ColumnHeading::Role),
        ];
        lists.into_iter().find(|(list, _)| has(list, letters)).map(|(_, heading)| heading)
    }
}

/// Whether a cell speaks of names, as a heading that is not understood may.
pub fn mentions_names(cell: &str) -> bool {
    let is_about_names = |word: &String| {
        has(NAME, word) || (word != "username" && NAME_ENDINGS.iter().any(|ending| word.ends_with(ending)))
    };
    words(cell).iter().any(is_about_names)
}

/// Such as "Points Possible", "Total: 25", "25 students", "Group B" and a platform's own test student.
pub fn is_label(text: &str) -> bool {
    let words = words(text);
    let is_count = |word: &String| word.starts_with(char::is_numeric);
    let goes_with_label = |word: &String| {
        is_count(word)
            || word.len() == 1
            || [LABELS, STUDENT, FILLERS, NAME, IN_LABELS].iter().any(|list| has(list, word))
    };
    let has_label = words.iter().any(|word| has(LABELS, word))
        || words.iter().find(|word| *word != "page").is_some_and(is_count);
    (has_label && words.iter().all(goes_with_label))
        || words.first().is_some_and(|word| has(OPENINGS, word))
        || text.contains(':')
        || words.last().is_some_and(|word| word == "previewuser")
}

/// Whether only some words have capitals, as in "Coding camp". The small words of "Bo de Luca" do not count.
pub fn reads_as_a_phrase(text: &str) -> bool {
    let is_plain_word = |word: &str| word.len() > 3 && word.chars().all(char::is_lowercase);
    text.starts_with(char::is_uppercase) && text.split(' ').any(is_plain_word)
}

/// A label that is also a first name.
pub fn may_be_label(text: &str) -> bool {
    has("max min", &fold(text))
}

pub fn is_staff(role: &str) -> bool {
    let has_any = |list| words(role).iter().any(|word| has(list, word));
    has_any(STAFF) && !has_any(STUDENT)
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}

fn words(text: &str) -> Vec<String> {
    // Folding takes a Korean syllable apart.
    let folded = tidy(&fold(text)).into_owned();
    folded
        .split(|mark: char| !mark.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
