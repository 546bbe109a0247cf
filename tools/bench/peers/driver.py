"""Usage: driver.py JOB PATH...

Times a job in OpenCV or scikit-image, and prints a line in the form that
peers.go reads. A job imports only the library that it needs.
"""

import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")


def report(name: str, items: int, run: Callable[[], T], describe: Callable[[T], str]) -> None:
    """Time a pass over some items by the same rule as best in measure.go."""
    walls: list[float] = []
    cpus: list[float] = []
    while len(walls) < 10 and sum(walls) < 1:
        wall, cpu = time.perf_counter(), time.process_time()
        outcome = run()
        cpus.append(time.process_time() - cpu)
        walls.append(time.perf_counter() - wall)
    print(name, min(walls) / items, min(cpus) / items, describe(outcome), sep="\t")


def load_images(path: str) -> Array:
    with open(path, "rb") as idx:
        shape = struct.unpack(">4x3I", idx.read(16))
        return np.fromfile(idx, np.uint8).reshape(shape)


def load_labels(images_path: str) -> Array:
    return np.fromfile(images_path.removesuffix(".idx") + "-labels.idx", np.uint8, offset=8).astype(np.int32)


def opencv() -> Any:
    import cv2

    cv2.setNumThreads(1)
    return cv2


def report_thinning(name: str, images: Array, thin: Callable[[Array], Array]) -> None:
    report(
        name,
        len(images),
        lambda: [thin(image) for image in images],
        lambda skeletons: f"{sum(map(np.count_nonzero, skeletons))} pixels left",
    )


def thin_skimage(path: str) -> None:
    import skimage.morphology

    name = f"scikit-image {skimage.__version__} skeletonize"
    report_thinning(name, load_images(path) > 0, skimage.morphology.skeletonize)


def thin_opencv(path: str) -> None:
    cv = opencv()
    report_thinning(f"OpenCV {cv.__version__} thinning", load_images(path), cv.ximgproc.thinning)


def trace_files(*folders: str) -> None:
    cv = opencv()
    files = [str(file) for folder in folders for file in Path(folder).rglob("*.png")]

    def run() -> None:
        for file in files:
            _, binary = cv.threshold(cv.imread(file, cv.IMREAD_GRAYSCALE), 0, 255, cv.THRESH_OTSU)
            cv.findContours(binary, cv.RETR_CCOMP, cv.CHAIN_APPROX_NONE)

    report(f"OpenCV {cv.__version__} imread, Otsu, findContours", len(files), run, lambda _: f"{len(files)} done")


class HogSvm:
    """Deskewing, 324 HOG features and a support vector machine, for 28×28 digits."""

    def __init__(self, kernel: str, cost: float) -> None:
        self.cv = cv = opencv()
        self.name = f"OpenCV {cv.__version__} HOG, {kernel} SVM"
        cell = (7, 7)
        self.hog = cv.HOGDescriptor(
            _winSize=(28, 28),
            _blockSize=(14, 14),
            _blockStride=cell,
            _cellSize=cell,
            _nbins=9,
            _gammaCorrection=True,
            _signedGradient=True,
        )
        self.svm = cv.ml.SVM_create()
        self.svm.setKernel(getattr(cv.ml, "SVM_" + kernel.upper()))
        self.svm.setC(cost)
        self.svm.setGamma(0.1)

    def features(self, images: Array) -> Array:
        cv = self.cv
        rows = np.empty((len(images), self.hog.getDescriptorSize()), np.float32)
        for i, image in enumerate(images):
            m = cv.moments(image)
            slant = m["mu11"] / m["mu02"] if m["mu02"] else 0
            upright = cv.warpAffine(image, np.array([[1, -slant, 14 * slant], [0, 1, 0]]), (28, 28))
            rows[i] = self.hog.compute(upright).ravel()
        return rows

    def train(self, images: Array, labels: Array) -> None:
        self.svm.train(self.features(images), self.cv.ml.ROW_SAMPLE, labels)

    def score(self, images: Array, labels: Array) -> str:
        _, answers = self.svm.predict(self.features(images))
        return f"{np.mean(answers.ravel() == labels):.2%} right"


def classify(train: str, test: str) -> None:
    model = HogSvm("linear", cost=1)
    model.train(load_images(train), load_labels(train))
    images, labels = load_images(test), load_labels(test)
    report(model.name, len(images), lambda: model.score(images, labels), str)


def learn(train: str, test: str) -> None:
    model = HogSvm("RBF", cost=12.5)
    images, labels = load_images(train), load_labels(train)
    report(model.name, 1, lambda: model.train(images, labels), lambda _: model.score(load_images(test), load_labels(test)))


JOBS: list[Callable[..., None]] = [thin_skimage, thin_opencv, trace_files, classify, learn]

if __name__ == "__main__":
    {job.__name__: job for job in JOBS}[sys.argv[1]](*sys.argv[2:])
