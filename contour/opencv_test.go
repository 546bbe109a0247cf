package contour_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/internal/testset"
	"github.com/glyphgram/glyphgram/sample"
)

// findContours reads pictures as a line with the size and then the pixels. For
// each it prints a line with every contour's depth and pixels, last to first,
// since OpenCV runs the other way round.
const findContours = `
import sys, cv2, numpy
while size := sys.stdin.buffer.readline():
    width, height = map(int, size.split())
    gray = numpy.frombuffer(sys.stdin.buffer.read(width * height), numpy.uint8).reshape(height, width)
    contours, tree = cv2.findContours(gray // 128, cv2.RETR_TREE, cv2.CHAIN_APPROX_NONE)
    for i, points in enumerate(contours):
        depth = 0
        while (i := tree[0, i, 3]) >= 0:
            depth += 1
        pixels = (points[:, 0] @ [1, width]).tolist()
        print(depth, pixels[0], *pixels[:0:-1], end=";")
    print()
`

func TestTraceEqualsOpenCV(t *testing.T) {
	t.Parallel()
	shapes := testset.Images(t, "shapes/mpeg7-train.zip", 1)
	python := exec.CommandContext(t.Context(), testset.Python(t, "cv2"), "-c", findContours)
	var input bytes.Buffer
	var tracer contour.Tracer
	var b bitmap.Bitmap
	ours := make([][]string, len(shapes))
	for i, shape := range shapes {
		gray := image.NewGray(shape.Bounds())
		draw.Draw(gray, gray.Rect, shape.Image, gray.Rect.Min, draw.Src)
		b.Threshold(gray, 127)
		fmt.Fprintf(&input, "%d %d\n%s", b.Width, b.Height, gray.Pix)
		ours[i] = depthsAndPixels(tracer.Trace(&b), b.Width)
	}
	python.Stdin = &input
	output, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(output), "\n")
	for i, shape := range shapes {
		theirs := strings.Split(strings.TrimSuffix(lines[i], ";"), ";")
		if slices.Sort(theirs); !slices.Equal(ours[i], theirs) {
			t.Errorf("%s: the contours differ from OpenCV's", shape.Name)
		}
	}
}

func depthsAndPixels(contours []contour.Contour, width int) (texts []string) {
	for _, c := range contours {
		numbers, p := []int{0}, c.Start
		for i := c.Parent; i >= 0; i = contours[i].Parent {
			numbers[0]++
		}
		numbers = append(numbers, p.Y*width+p.X)
		for _, code := range c.Codes[:max(len(c.Codes)-1, 0)] {
			p = p.Add(sample.Step(code))
			numbers = append(numbers, p.Y*width+p.X)
		}
		texts = append(texts, strings.Trim(fmt.Sprint(numbers), "[]"))
	}
	slices.Sort(texts)
	return texts
}
