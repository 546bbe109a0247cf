// Package ink finds the writing in a picture, with no settings to choose.
//
// A [Finder] takes any [image.Image]: grey or coloured, 8 or 16 bits deep, dark
// on light or light on dark, or drawn only in the alpha channel. It goes one of
// two ways.
//
// A clean picture, such as a scan or a drawing made on screen, has paper of one
// shade. It is cut halfway between its darkest and its lightest pixel, and
// cleared of specks. That takes microseconds, and the margin round the glyph
// plays no part.
//
// Any other is treated as a photo. It is reduced, and each pixel is compared
// with the paper round it, which undoes shadows and tints. Ruled lines and
// a form's boxes are erased, and the writing is picked out from what else is in
// view: the edges of the page, the desk, stray marks. That takes milliseconds.
//
// [Finder.Find] looks for one glyph, and returns the ruling that it left out as data.
// [Finder.Page] keeps all the writing.
package ink
