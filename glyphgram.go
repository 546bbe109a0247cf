// Package glyphgram classifies pictures of glyphs and shapes by their syntax: it
// turns each into a string or a tree, and learns automata from those.
//
// The built-in model reads handwritten digits:
//
//	result, err := glyphgram.Digits().Classify(img)
//
// [Train] makes a [Model] from a stream of labelled images or samples, such as
// [source.Read] gives for folders, archives and data sets. [Model.Save] and [Load]
// store it with the settings of its extractor, so that classifying always sees an
// image as training did. [Model.ClassifyAll], [Evaluate], [Sweep], [Extract] and
// [Prep] run whole streams on all processors, and [Model.Explain] gives reasons.
//
// A stream is an iterator, so a stage of your own fits anywhere: see the example
// of [Model.ClassifyAll] for one on images, and that of [SampleItems] for one on samples.
//
// The steps are also useful alone: see the packages bitmap, contour, thin,
// quadtree, extract, infer and pipeline.
package glyphgram
