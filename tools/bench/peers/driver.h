// What the C++ drivers share. Each times one job, and prints a line in the form
// that peers.go reads.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

// Times a pass over some items by the same rule as best in measure.go. The pass
// returns a total, such as of contours, which shows what it did.
template <typename Pass>
void report(const std::string &name, size_t items, const char *unit, Pass pass) {
  using Clock = std::chrono::steady_clock;
  double wall = 1e9, cpu = 1e9, spent = 0;
  long total = 0;
  for (int run = 0; run < 10 && spent < 1; run++) {
    const auto wallStart = Clock::now();
    const auto cpuStart = std::clock();
    total = pass();
    cpu = std::min(cpu, 1.0 * (std::clock() - cpuStart) / CLOCKS_PER_SEC);
    const std::chrono::duration<double> elapsed = Clock::now() - wallStart;
    wall = std::min(wall, elapsed.count());
    spent += elapsed.count();
  }
  std::printf("%s\t%g\t%g\t%ld %s\n", name.c_str(), wall / items, cpu / items, total, unit);
}

// The images of an IDX file.
struct Stack {
  int height, width;
  std::vector<std::vector<uint8_t>> images;

  explicit Stack(const char *path) {
    std::ifstream in(path, std::ios::binary);
    in.exceptions(std::ios::failbit);
    int header[4] = {};
    for (int i = 0; i < 16; i++) header[i / 4] = header[i / 4] * 256 + in.get();
    height = header[2];
    width = header[3];
    images.assign(header[1], std::vector<uint8_t>(height * width));
    for (auto &image : images) in.read(reinterpret_cast<char *>(image.data()), image.size());
  }
};
