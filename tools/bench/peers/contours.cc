// Usage: contours IDX
//
// OpenCV follows every border, with its nesting, in images that are already binary.
#include <opencv2/imgproc.hpp>

#include "driver.h"

int main(int, char **argv) {
  cv::setNumThreads(1);
  Stack stack(argv[1]);
  std::vector<std::vector<cv::Point>> borders;
  std::vector<cv::Vec4i> nesting;
  report("OpenCV " CV_VERSION " findContours, C++", stack.images.size(), "contours", [&] {
    long total = 0;
    for (auto &pixels : stack.images) {
      cv::findContours(cv::Mat(stack.height, stack.width, CV_8UC1, pixels.data()), borders, nesting,
                       cv::RETR_CCOMP, cv::CHAIN_APPROX_NONE);
      total += borders.size();
    }
    return total;
  });
}
