// The inputs of the edit-distance drivers, whose symbols are the codes '0' to '7'.
#pragma once

#include <iterator>
#include <sstream>

#include "driver.h"

// An automaton in AT&T text that starts in state 0.
struct Acceptor {
  struct Arc {
    int from, to;
    char code;
  };
  int states = 1;
  std::vector<Arc> arcs;
  std::vector<int> finals;

  explicit Acceptor(const char *path) {
    std::ifstream in(path);
    std::string line;
    while (std::getline(in, line)) {
      Arc arc{};
      if (std::istringstream(line) >> arc.from >> arc.to >> arc.code) {
        arcs.push_back(arc);
      } else {
        finals.push_back(arc.from);
      }
      states = std::max({states, arc.from + 1, arc.to + 1});
    }
  }
};

// Times a distance function on a file with a string on each line.
template <typename Distance>
void reportDistances(const std::string &name, const char *path, Distance distance) {
  std::ifstream in(path);
  const std::vector<std::string> queries(std::istream_iterator<std::string>(in), {});
  report(name, queries.size(), "edits", [&] {
    long total = 0;
    for (const auto &query : queries) total += distance(query);
    return total;
  });
}
