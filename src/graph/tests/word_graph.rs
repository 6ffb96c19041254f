use super::*;

#[test]
fn it_is_the_size_of_the_lectures_and_connected() {
    let graph = words();
    assert!((45_000..=55_000).contains(&graph.node_count()));
    assert!((28..40).contains(&(graph.arc_count() / graph.node_count())));
    assert_eq!(components(&graph, &Cancel::default()).unwrap().len(), 1);
}

#[test]
fn every_arc_has_its_reverse_and_every_name_finds_its_node() {
    let graph = words();
    assert!(!graph.is_directed());
    assert!(graph.outgoing().is_symmetric());
    assert!(graph.nodes().all(|node| graph.find(graph.name(node)) == Some(node)));
}

#[test]
fn it_has_every_word_of_the_lectures_paths() {
    let graph = words();
    let lecture = "Jamaica Digicel Vodafone Nokia Microsoft software coding algorithms \
                   Jewish Israeli Ethiopian Kenyan Jamaican \
                   Haitian Cuban Belarusian Putin oligarchs billionaires billionaire";
    for word in lecture.split(' ') {
        assert!(graph.find(word).is_some(), "{word}");
    }
}

#[test]
fn the_lectures_questions_have_this_editions_answers() {
    let graph = words();
    assert_eq!(WORDS_EDITION, 2);
    for path in [
        "Jamaica UWI JamCoders algorithms",
        "Jewish Armenian Ethiopian Jamaican",
        "Jamaican Garvey activist philanthropist billionaire",
    ] {
        let nodes: Vec<_> = path.split(' ').map(|word| graph.find(word).unwrap()).collect();
        let found = PathFinder::default().path(&graph, nodes[0], nodes[nodes.len() - 1], &Cancel::default());
        assert_eq!(found, Ok(Route::Found(nodes)), "{path}");
    }
}

#[test]
fn the_two_way_search_breaks_its_ties_as_plain_bfs_does() {
    let (graph, mut random, mut finder) = (words(), Random::new(1), PathFinder::default());
    let mut word = || random.below(graph.node_count()) as NodeId;
    for _ in 0..4 {
        let start = word();
        let plain = bfs(&graph, start, None);
        for target in (0..150).map(|_| word()) {
            let found = finder.path(&graph, start, target, &Cancel::default());
            assert_eq!(found, Ok(Route::Found(plain.path_to(target).unwrap())));
        }
    }
}

#[test]
fn it_leaves_out_links_that_would_demean_people() {
    let graph = words();
    for (one, other) in [
        ("Muslim", "terrorist"),
        ("Islam", "Satan"),
        ("Jewish", "Holocaust"),
        ("Jews", "illuminati"),
        ("gay", "taboo"),
        ("gay", "teen"),
        ("lesbian", "teen"),
        ("homosexuality", "immorality"),
        ("teen", "webcam"),
        ("girl", "hot"),
        ("Asian", "teen"),
        ("immigrants", "illegal"),
        ("Bantu", "orang"),
        ("lamas", "llamas"),
        ("albino", "python"),
        ("Manx", "tabby"),
        ("Christ", "devil"),
        ("autism", "illness"),
        ("patois", "unintelligible"),
        ("throbbing", "stroking"),
    ] {
        let others = graph.find_loosely(other);
        let mut neighbors = graph.find_loosely(one).into_iter().flat_map(|node| graph.neighbors(node));
        assert!(!neighbors.any(|neighbor| others.contains(neighbor)), "{one} and {other}");
    }
}

#[test]
fn no_single_word_stands_between_people_and_a_slight() {
    let graph = words();
    for slight in ["ganja", "devil", "terrorist", "criminals", "Mephistopheles"] {
        let near = graph.neighbors(graph.find(slight).unwrap());
        let mut within_two = near.iter().chain(near.iter().flat_map(|&node| graph.neighbors(node)));
        let group = within_two.find(|&&node| word_notes::names_a_group(graph.name(node)));
        assert_eq!(group.map(|&node| graph.name(node)), None, "{slight}");
    }
}

#[test]
fn local_and_ordinary_words_have_their_everyday_neighbours() {
    let graph = words();
    for (word, neighbour) in [
        ("ackee", "saltfish"),
        ("callaloo", "spinach"),
        ("UWI", "university"),
        ("Portmore", "Kingston"),
        ("Anansi", "storyteller"),
        ("hoe", "rake"),
        ("pansy", "petunia"),
    ] {
        let [node, other] = [word, neighbour].map(|name| graph.find(name).expect(name));
        assert!(graph.neighbors(node).contains(&other), "{word}");
    }
}

#[test]
fn it_leaves_out_words_unfit_for_a_classroom() {
    let graph = words();
    for word in ["sexy", "porn", "naked", "nude", "erotic", "moron", "Hitler", "Nazi"] {
        assert!(graph.find_loosely(word).is_empty(), "{word}");
    }
}
