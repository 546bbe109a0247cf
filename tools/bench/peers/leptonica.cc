// Usage: leptonica IDX
//
// Leptonica thins images that are already packed in its own form.
#include <leptonica/allheaders.h>

#include "driver.h"

int main(int, char **argv) {
  const Stack stack(argv[1]);
  std::vector<PIX *> packed;
  for (const auto &pixels : stack.images) {
    PIX *pix = packed.emplace_back(pixCreate(stack.width, stack.height, 1));
    for (int y = 0; y < stack.height; y++)
      for (int x = 0; x < stack.width; x++) pixSetPixel(pix, x, y, pixels[y * stack.width + x] != 0);
  }
  // Its set for 4-connected skeletons is faster than that for 8-connected ones.
  SELA *elements = selaMakeThinSets(1, 0);
  l_int32 *bitCounts = makePixelSumTab8();
  const auto version = std::to_string(LIBLEPT_MAJOR_VERSION) + "." + std::to_string(LIBLEPT_MINOR_VERSION);
  report("Leptonica " + version, packed.size(), "pixels left", [&] {
    long total = 0;
    for (PIX *pix : packed) {
      PIX *skeleton = pixThinConnectedBySet(pix, L_THIN_FG, elements, 0);
      l_int32 left;
      pixCountPixels(skeleton, &left, bitCounts);
      pixDestroy(&skeleton);
      total += left;
    }
    return total;
  });
}
