use super::*;

fn roster(text: &str) -> Roster {
    read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn names(text: &str) -> Vec<String> {
    roster(text).students.into_iter().map(|student| student.name).collect()
}

/// Reports every text that is misread, not only the first.
#[track_caller]
fn assert_all(expected: &[&str], texts: &[&str]) {
    let wrong: Vec<_> =
        texts.iter().map(|text| (text, names(text))).filter(|(_, got)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const BOTH: [&str; 2] = ["Ann Lee", "Ben Okafor"];

#[test]
fn names_are_found_among_other_columns() {
    assert_all(
        &BOTH,
        &[
            "\u{feff}Name\r\nAnn  Lee\r\n\r\n\"Ben Okafor\"\r\n",
            "Period 3\nStudents,,\n\nID,Student Name,Email\n1,Ann Lee,a@x.org\n2,Ben Okafor,b@x.org\n,,\n",
            "Name:,Ms Brown\nRoom,4\nLast,First\nLee,Ann\nOkafor,Ben\n",
            "Summer camp\nKingston\nJuly\nMs Brown\nName;Age\nAnn Lee;15\nBen Okafor;16\n",
            "Name,Surname\nAnn,Lee\nBen Okafor,Okafor\n",
            "Parent name,Camper's name\nJo Lee,Ann Lee\nAl Okafor,Ben Okafor\n",
            "Name\tFirst name\nAnn Lee\tAnn\nBen Okafor\tBen\n",
            "Code,Number,Student Last,Student First Middle\n1,7,Lee,Ann\n2,8,Okafor,Ben\n",
            "Timestamp,What is your name?\n5/10/2026 9:00,Ann Lee\n5/10/2026 9:01,Ben Okafor\n",
            "Student,Name of Student\ns1,Ann Lee\ns2,Ben Okafor\n",
            "Name,Group\nAnn Lee,Red,came late\nBen Okafor,Blue\n",
            "Name,Notes\nAnn Lee,\"two\nlines\"\nBen Okafor,\n",
        ],
    );
}

#[test]
fn headings_may_be_in_other_languages() {
    assert_all(
        &BOTH,
        &[
            "Prénom,Nom de famille\nAnn,Lee\nBen,Okafor\n",
            "Nom de l'élève;Prénom de l'élève\nLee;Ann\nOkafor;Ben\nMoyenne de la classe;\n",
            "sep=;\nName;Vorname\nLee;Ann\nOkafor;Ben\n",
            "Nombre,Apellido(s),\"Dirección de correo\"\nAnn,Lee,a@x.org\nBen,Okafor,b@x.org\n",
            "Nº;Nome do aluno\n1;Ann Lee\n2;Ben Okafor\n",
            "Achternaam;Voornaam\nLee;Ann\nOkafor;Ben\n",
            "Фамилия;Имя\nLee;Ann\nOkafor;Ben\n",
            "学号,姓名\n1,Ann Lee\n2,Ben Okafor\n",
            "이름\nAnn Lee\nBen Okafor\n",
        ],
    );
}

#[test]
fn a_platforms_export_gives_its_students_and_nobody_else() {
    assert_all(
        &BOTH,
        &[
            // Moodle's participants, and its grading worksheet.
            "\"First name\",Surname,\"ID number\",\"Email address\"\nAnn,Lee,1,a@x.org\nBen,Okafor,2,b@x.org\n",
            "Identifier,\"Full name\",Status\n\"Participant 101\",\"Ann Lee\",Submitted\n\"Participant 102\",\"Ben Okafor\",\n",
            // Canvas.
            "Student,ID,Section,Week 1 (9)\n,,,Manual Posting\n    Points Possible,,,10\nAnn Lee,1,A,\nBen Okafor,2,A,\nTest Student,3,A,\n",
            // Google Classroom.
            "Last Name,First Name,Email Address,Week 1\nDate,,,Oct 5\nPoints,,,10\nLee,Ann,a@x.org,\nOkafor,Ben,b@x.org,\nClass average,,,7\n",
            // GitHub Classroom, where `name` is whatever the student told GitHub.
            "identifier,github_username,github_id,name\nAnn Lee,al,1,annie\nBen Okafor,,,\n",
            // Blackboard.
            "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Last Access\"\n\"Lee\"\t\"Ann\"\t\"alee\"\t\"\"\n\
         \"Brown_PreviewUser\"\t\"Jo\"\t\"jb_previewuser\"\t\"\"\n\"Okafor\"\t\"Ben\"\t\"bo\"\t\"\"\n",
            // Brightspace.
            "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#1,Lee,Ann,#\n#2,_,Ben Okafor,#\n",
            // Teams' grades, and its report of attendance.
            "First Name,Last Name,Email Address,Week 1,Points,Feedback\nAnn,Lee,a@x.org,7,10,\nBen,Okafor,b@x.org,,10,\n",
            "1. Summary\nMeeting title\tWeek 1\nAttended participants\t3\nStart time\t10/5/26, 4:00:00 PM\n\n\
         2. Participants\nName\tFirst Join\tEmail\tRole\nJo Brown\t4:00\tj@x.org\tOrganizer\n\
         Ann Lee\t4:01\ta@x.org\tPresenter\nBen Okafor\t4:02\tb@x.org\tAttendee\n\n\
         3. In-Meeting Activities\nName\tJoin Time\tEmail\nAnn Lee\t4:01\ta@x.org\nAnn Lee\t4:20\ta@x.org\n",
        ],
    );
}

#[test]
fn a_list_needs_no_headings() {
    assert_all(
        &BOTH,
        &[
            "Ann Lee\nBen Okafor",
            "Ann Lee\n\nBen Okafor",
            "s123,Ann Lee,a@x.org\ns124,Ben Okafor,b@x.org\n",
            "Ann Lee,Student\nBen Okafor,Student\n",
            "Class list\n1. Ann Lee\n2. Ben Okafor\n",
            "Coding camp 2026\n- Ann Lee\n- Ben Okafor\n2 students\n",
            "Coding camp\n\nAnn Lee\nBen Okafor\n",
            "Group A\nAnn Lee\n\nGroup B\nBen Okafor\n",
            "Ann Lee <a@x.org>\nBen Okafor <b@x.org>\n",
        ],
    );
    assert_eq!(names("Lee,Ann\nOkafor,Ben\n"), ["Lee, Ann", "Okafor, Ben"]);
}

#[test]
fn totals_footers_and_repeated_headings_are_no_students() {
    assert_all(
        &BOTH,
        &[
            "Name,Mark\nAnn Lee,7\nBen Okafor,9\nTotal,16\nAverage,8\nMax,9\nMin,7\n",
            "Name,Mark\nAnn Lee,7\nBen Okafor,9\n\nPrinted by Ms Brown\n",
            "First,Last\nAnn,Lee\nBen,Okafor\nNumber of students,2\n",
            "Name\nAnn Lee\nBen Okafor\nTotal: 2\n",
            "Name,Mark\nAnn Lee,7\nBen Okafor,9\nTotal present,2\n\nKeep this sheet\n",
            "Herons\nName,Age\nAnn Lee,15\n\nDoctor birds\nName,Age\nBen Okafor,16\n",
        ],
    );
}

#[test]
fn a_student_whose_name_is_also_a_word_is_kept() {
    let class = ["Max", "Min", "Do Le", "J. Page", "Le Grand", "Ann Test", "Student 1"];
    assert_eq!(names(&format!("Name\n{}", class.join("\n"))), class);
    assert_eq!(names("First name,Last name\nJames,Last\nAnn,Nome\nCy,\n"), ["James Last", "Ann Nome", "Cy"]);
    assert_eq!(names("Name,Email\nAnn Lee,a@x.org\nBo,b@x.org\n\nCy Wu,\n"), ["Ann Lee", "Bo", "Cy Wu"]);
}

#[test]
fn every_row_that_is_passed_over_is_named() {
    assert_eq!(
        roster("Year 10\n\nStudent,ID\nAnn Lee,1\n\n,7\nTest Student,2\n").notes,
        [
            "Passed over the roster's title: line 1 (\"Year 10\").",
            "Passed over what names no student in the roster: line 6 (\"7\") and line 7 (\"Test Student, 2\")."
        ]
    );
    assert!(roster("Student,ID\nAnn Lee,1\n").notes.is_empty());
}

#[test]
fn ids_tell_namesakes_from_a_student_who_is_listed_twice() {
    let students = roster("Identifier,Full name,E-mail\nParticipant 7,Ann Lee,a@x.org\nParticipant 8,Ann Lee,\nParticipant 7,Ann Lee,a@x.org\n").students;
    assert_eq!(students.iter().map(|student| student.ids.join(" ")).collect::<Vec<_>>(), ["7 a@x.org", "8"]);
}

#[test]
fn a_comma_in_a_name_need_not_be_quoted() {
    assert_all(
        &["Lee, Ann", "de Luca, Bo"],
        &[
            "Lee, Ann\nde Luca, Bo\n",
            "Name\nLee, Ann\n\"de Luca, Bo\"\n",
            "Name,Email\nLee, Ann,a@x.org\nde Luca, Bo,b@x.org\n",
            "Name,Email\nLee, Ann\nde Luca, Bo,b@x.org\n",
            "ID, Name\n1, \"Lee, Ann\"\n2, \"de Luca, Bo\"\n",
            "Name;Group\nLee, Ann;red\nde Luca, Bo;red\n",
            "Student,ID,Section\n    Points Possible,,\n\"Lee, Ann\",1,A\n\"de Luca, Bo\",2,A\n\"Student, Test\",3,A\n",
        ],
    );
}

#[test]
fn what_is_unclear_is_refused_with_the_columns_that_are_wanted() {
    for (text, cause) in [
        ("Ann Lee,Red\nBen Okafor,Blue", "whether \"Red\" is part of the name"),
        ("Vardas,Pavardė,Paštas\nAnn,Lee,a@x.org\n", "which part of line 1"),
        ("Vardas,Nr\nAnn,1\nBen,2\n", "which part of line 1"),
        ("Eesnimi,Perekonnanimi\nAnn,Lee\n", "which part of line 1"),
        ("Ann, Ben, Cy\n", "which part of line 1"),
        ("Known name,Surname\nAnn,Lee\n", "none for first names"),
        ("Name,Age,,Name,Age\nAnn Lee,15,,Ben Okafor,16\n", "two columns are headed \"Name\""),
        ("First name,Clan name\nAnn,Lee\n", "whether \"Clan name\" is part"),
        ("Name\n", "not a list of names"),
        ("a@x.org\n1234\n", "not a list of names"),
        ("{\"kind\":\"hanoi-handin\"}", "not a list of names"),
    ] {
        let refusal = read(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause) && refusal.contains("`First name` and `Last name`"), "{refusal}");
    }
}

#[test]
fn a_stray_quote_or_too_many_rows_is_refused() {
    let refusal = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    assert!(refusal(b"Name\n\"Ann Lee\nBen Okafor\n").contains("Line 2 opens a quote"));
    assert!(refusal(&b"Ann\n".repeat(limits::ROSTER_ROWS.max + 1)).contains("limit"));
}

#[test]
fn a_list_of_addresses_alone_is_refused_and_its_heading_is_no_student() {
    for text in ["Email\na@x.org\nb@x.org\n", "E-mail address\na@x.org\n"] {
        assert_eq!(read(text.as_bytes()).unwrap_err().message(), "This is not a list of names.");
    }
}
