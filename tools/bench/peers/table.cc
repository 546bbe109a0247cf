// Usage: table ATT QUERIES
//
// The edit distance to an automaton by the textbook table: a cost for each state,
// brought up to date for each symbol.
#include "acceptor.h"

using Costs = std::vector<int>;
constexpr int unreached = 1 << 24;

// Renumbers the states so that only an arc that closes a cycle leads back, and
// sorts the arcs. Without cycles, one sweep then settles all insertions.
void sortForwards(Acceptor &a) {
  std::vector<std::vector<int>> successors(a.states);
  for (const auto &arc : a.arcs) successors[arc.from].push_back(arc.to);
  std::vector<int> number(a.states, -1);
  int unnumbered = a.states;
  const auto visit = [&](const auto &visit, int state) -> void {
    if (number[state] >= 0) return;
    number[state] = 0;
    for (int next : successors[state]) visit(visit, next);
    number[state] = --unnumbered;
  };
  visit(visit, 0);
  for (auto &arc : a.arcs) arc = {number[arc.from], number[arc.to], arc.code};
  for (int &state : a.finals) state = number[state];
  std::sort(a.arcs.begin(), a.arcs.end(), [](auto x, auto y) { return x.from < y.from; });
}

// Lowers costs by inserting symbols, and reports whether any fell.
bool insert(const Acceptor &a, Costs &costs) {
  bool fell = false;
  for (const auto [from, to, _] : a.arcs) {
    if (costs[to] > costs[from] + 1) {
      costs[to] = costs[from] + 1;
      fell = true;
    }
  }
  return fell;
}

int main(int, char **argv) {
  Acceptor a(argv[1]);
  sortForwards(a);
  const bool cyclic = std::any_of(a.arcs.begin(), a.arcs.end(), [](auto arc) { return arc.to <= arc.from; });
  Costs empty(a.states, unreached), before, after(a.states);
  empty[0] = 0;
  while (insert(a, empty)) {}

  reportDistances("plain table, g++ " __VERSION__, argv[2], [&](const std::string &query) {
    before = empty;
    for (const char symbol : query) {
      std::transform(before.begin(), before.end(), after.begin(), [](int cost) { return cost + 1; });
      for (const auto [from, to, code] : a.arcs)
        after[to] = std::min(after[to], std::min(before[from] + (code != symbol), after[from] + 1));
      while (cyclic && insert(a, after)) {}
      std::swap(before, after);
    }
    int least = unreached;
    for (int state : a.finals) least = std::min(least, before[state]);
    return least;
  });
}
