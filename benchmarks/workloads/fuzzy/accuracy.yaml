# The precision and recall of fuzzy-match, over pairs of rows. A pair is found if its rows share a
# match_group, and is true if they share a person.
params:
  in: null
  out: null
  probability: 0.9
steps:
  - read: ${in}
  - id: matched
    fuzzy-match:
      columns: [given_name, family_name, birth_date, street, town, email]
      probability: ${probability}

  - {from: matched, summarize: {group-by: [match_group], values: {n: Count()}}}
  - {id: found, summarize: {values: {found_pairs: "Sum(n * (n - 1) / 2)"}}}
  - {from: matched, summarize: {group-by: [person], values: {n: Count()}}}
  - {id: truth, summarize: {values: {true_pairs: "Sum(n * (n - 1) / 2)"}}}
  - {from: matched, summarize: {group-by: [match_group, person], values: {n: Count()}}}
  - {id: both, summarize: {values: {true_pairs_found: "Sum(n * (n - 1) / 2)"}}}

  - {id: counts, from: [found, truth], append: {}}
  - {from: [counts, both], append: {}}
  - formula:
      precision: Round(true_pairs_found / found_pairs, 0.001)
      recall: Round(true_pairs_found / true_pairs, 0.001)
  - write: ${out}
