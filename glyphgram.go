// Package glyphgram reads handwriting and classifies shapes by their syntax: it turns
// outlines into strings or trees, and learns automata from those.
//
// A built-in model names one glyph, or reads a whole field:
//
//	img, err := glyphgram.Open("amount.jpg")
//	result, err := glyphgram.Digits().Classify(img)
//	reading, err := glyphgram.Digits().Read(img)
//
// [Model.ReadTable], [NewForm] and [Cut] take whole pages, and [TrainLines] learns to read other lines.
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
// quadtree, extract, layout, infer and pipeline.
package glyphgram
