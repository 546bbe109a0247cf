// Package stored names all that the README, the docs and the Examples of a release
// have shown. Users' programs rely on it, so it must always compile.
package stored

import (
	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/bitmap"
	"github.com/glyphgram/glyphgram/contour"
	"github.com/glyphgram/glyphgram/extract"
	"github.com/glyphgram/glyphgram/extract/ink"
	"github.com/glyphgram/glyphgram/extract/shape"
	"github.com/glyphgram/glyphgram/infer"
	"github.com/glyphgram/glyphgram/infer/automaton"
	"github.com/glyphgram/glyphgram/infer/ecgi"
	"github.com/glyphgram/glyphgram/infer/treeautomaton"
	"github.com/glyphgram/glyphgram/infer/treeecgi"
	"github.com/glyphgram/glyphgram/infer/ttss"
	"github.com/glyphgram/glyphgram/infer/weighted"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
	"github.com/glyphgram/glyphgram/quadtree"
	"github.com/glyphgram/glyphgram/sample"
	"github.com/glyphgram/glyphgram/thin"
)

var _ = []any{
	new(automaton.Automaton).Accepts, new(automaton.Automaton).Distances, new(automaton.Automaton).Nearest, automaton.ReadATT,

	new(bitmap.Bitmap).Count, new(bitmap.Bitmap).Equal, new(bitmap.Bitmap).InkBounds, new(bitmap.Bitmap).Invert,
	new(bitmap.Bitmap).Threshold, bitmap.Otsu, bitmap.Parse,

	new(contour.Contour).Codes, new(contour.Contour).Hole, new(contour.Contour).Parent, new(contour.Contour).Start,
	new(contour.Tracer).Trace,

	new(ecgi.Learner).Learn, new(ecgi.Model).Automaton,

	new(extract.Extractor).Extract, extract.New, new(extract.Settings).Grid,

	glyphgram.Decode, glyphgram.Digits, glyphgram.ECGI, glyphgram.Evaluate, new(glyphgram.Evaluation).Accuracy,
	new(glyphgram.Evaluation).Total, glyphgram.Extract, new(glyphgram.ExtractOptions), new(glyphgram.Job),
	new(glyphgram.Learner).Algorithm, new(glyphgram.Learner).K, new(glyphgram.Learner).R, glyphgram.Load,
	new(glyphgram.Model).Classes, new(glyphgram.Model).Classify, new(glyphgram.Model).ClassifyAll, new(glyphgram.Model).Save,
	new(glyphgram.Prediction).Label, new(glyphgram.Result).Confidence, new(glyphgram.Result).Label, glyphgram.SampleItems,
	glyphgram.TTSS, glyphgram.Train, new(glyphgram.TrainOptions).Learner,

	infer.Classifier.Classify, new(infer.Edit).At, new(infer.Edit).Op, new(infer.Edit).Text, infer.Exporter.Export,
	infer.Incremental.Extend, new(infer.Learner), infer.Learner.Learn, new(infer.Model), infer.Model.Classes,
	infer.Model.NewClassifier, infer.Timbuk, new(infer.TrainingSet).Samples, new(infer.Verdict).Class, new(infer.Verdict).Scores,

	new(ink.Finder).Find, new(ink.Ink).Bits,

	pipeline.Map[int, int], pipeline.Of[int], new(pipeline.Stream[int]),

	new(quadtree.Tree).Bitmap, new(quadtree.Tree).Full, new(quadtree.Tree).Limited,

	sample.Abbadingo, sample.Chars, sample.NewWriter, sample.ParseJSON, sample.ParseTree, new(sample.Sample).AppendJSON,
	new(sample.Sample).Extractor, new(sample.Sample).Label, new(sample.Sample).String, new(sample.Sample).Tree,
	new(sample.Tree).Children, new(sample.Tree).Subtree, sample.Words, new(sample.Writer).Close, new(sample.Writer).Write,

	new(shape.Options).Crop, new(shape.Options).Deskew, new(shape.Shaper).Apply,

	source.Image, new(source.Item).Label, new(source.Item).Name, new(source.Item).Path, new(source.Item).Sample,
	new(source.Item).WithImage, new(source.Options).Stdin, source.Read,

	thin.CarrascoForcada, new(thin.Graph).Nodes, new(thin.Graph).Strokes, new(thin.Graph).Trace, new(thin.Node).At,
	new(thin.Stroke).From, new(thin.Stroke).To, new(thin.Thinner).Thin,

	new(treeautomaton.Automaton).AddFinal, new(treeautomaton.Automaton).AddRule, new(treeautomaton.Automaton).AddState,
	new(treeautomaton.Automaton).AddSymbol, new(treeautomaton.Automaton).Export, new(treeautomaton.Matcher).Path,
	treeautomaton.NewIndex, new(treeautomaton.Path).Distance, new(treeautomaton.Path).Edits, new(treeautomaton.Path).Nearest,
	treeautomaton.UnitCosts,

	new(treeecgi.Learner).Learn,

	new(ttss.Language).Contains, new(ttss.Learner).K, new(ttss.Learner).Learn, new(ttss.Learner).R, ttss.Smallest,

	new(weighted.Learner).Learn,
}
