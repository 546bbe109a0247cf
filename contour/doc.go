// Package contour follows the borders between ink and paper, and turns them
// into chain codes.
//
// Ink is 8-connected, paper is 4-connected, and all that lies outside a picture
// is paper. Every border keeps the ink on its right, so that on screen it runs
// clockwise round a component and anticlockwise round a hole. Borders come in
// the order in which a reader of the rows would meet them.
//
// A [Tracer] gives them in two forms. [Tracer.Trace] returns each as a [Contour]:
// a walk over the border pixels, with its nesting. [Tracer.Outline] returns them
// as an [Outline]: polygons that run between the pixels, and that follow the
// shades of a grey image to a fraction of a pixel.
//
// An outline's [Moments] give the [Affine] map that normalises its size and
// slant, and [Reduce] turns a loop into a chain code on a coarser grid.
//
// Walks are written in Freeman's codes, with y growing downwards:
//
//	5 6 7
//	4 . 0
//	3 2 1
package contour
