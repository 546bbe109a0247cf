// Usage: openfst ATT QUERIES
//
// The edit distance to an automaton in OpenFst, as the shortest path through a
// composition that is built only as far as the search goes.
#include <fst/arcsort.h>
#include <fst/compose.h>
#include <fst/shortest-path.h>
#include <fst/vector-fst.h>

#include "acceptor.h"

using fst::StdArc;
using fst::StdVectorFst;

constexpr int epsilon = 0;

StdVectorFst withStates(int count) {
  StdVectorFst f;
  f.AddStates(count);
  f.SetStart(0);
  return f;
}

// The acceptor of every string, weighted by its edits from the query. Its arcs
// are sorted by label.
StdVectorFst neighbourhood(const std::string &query) {
  const int end = query.size();
  StdVectorFst f = withStates(end + 1);
  f.SetFinal(end);
  for (int at = 0; at <= end; at++) {
    if (at < end) f.AddArc(at, StdArc(epsilon, epsilon, 1, at + 1));
    for (char code = '0'; code <= '7'; code++) {
      f.AddArc(at, StdArc(code, code, 1, at));
      if (at < end) f.AddArc(at, StdArc(code, code, code != query[at], at + 1));
    }
  }
  return f;
}

long shortest(const StdVectorFst &edits, const StdVectorFst &language) {
  // The language has no epsilons to filter, and the search visits no state twice.
  using Match = fst::SortedMatcher<fst::StdFst>;
  fst::ComposeFstOptions<StdArc, Match, fst::TrivialComposeFilter<Match>> uncached;
  uncached.gc = true;
  uncached.gc_limit = 0;

  using Nearest = fst::NaturalShortestFirstQueue<StdArc::StateId, StdArc::Weight>;
  std::vector<StdArc::Weight> costs;
  Nearest frontier(costs);
  fst::ShortestPathOptions<StdArc, Nearest, fst::AnyArcFilter<StdArc>> dijkstra(&frontier, {});
  dijkstra.first_path = true;

  StdVectorFst best;
  fst::ShortestPath(fst::StdComposeFst(edits, language, uncached), &best, &costs, dijkstra);
  return fst::ShortestDistance(best).Value();
}

int main(int, char **argv) {
  const Acceptor a(argv[1]);
  StdVectorFst language = withStates(a.states);
  for (const auto [from, to, code] : a.arcs) language.AddArc(from, StdArc(code, code, 0, to));
  for (int state : a.finals) language.SetFinal(state);
  fst::ArcSort(&language, fst::StdILabelCompare());
  reportDistances("OpenFst, lazy composition", argv[2],
                  [&](const std::string &query) { return shortest(neighbourhood(query), language); });
}
