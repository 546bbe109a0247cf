package report

import (
	"context"
	"fmt"
	"html/template"
	"image"

	"github.com/glyphgram/glyphgram"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/pipeline"
)

const (
	pictureSide  = 72
	pictureBytes = 2_200_000 // for all cards together
	longestLabel = 24
	longestName  = 60
)

// A card shows one prediction.
type card struct {
	Picture           template.URL
	Pattern           string // in place of a picture
	Name              string
	Actual, Predicted string
	Score             string
}

// An order asks for the card of a prediction to be added to a list.
type order struct {
	prediction glyphgram.Prediction
	list       *[]card
}

// fill carries out the orders, most wanted first, until the page is full.
func fill(ctx context.Context, orders []order, workers int) error {
	next, size := 0, 0
	cards := pipeline.Map(ctx, pipeline.Of(orders...), workers, func(o order) (card, error) { return newCard(o.prediction), nil })
	for c, err := range cards {
		if err != nil {
			return err
		}
		// Escaping can make a byte of text five; a plus sign in a data URL becomes as many.
		size += 150 + len(c.Picture)*11/10 + 5*len(c.Pattern+c.Name+c.Actual+c.Predicted)
		if size > pictureBytes {
			break
		}
		*orders[next].list = append(*orders[next].list, c)
		next++
	}
	return nil
}

func newCard(p glyphgram.Prediction) card {
	c := card{Name: table.Escape(p.Item.Name), Actual: shown(p.Item.Label), Predicted: shown(p.Label)}
	if name := []rune(c.Name); len(name) > longestName {
		c.Name = "…" + string(name[len(name)-longestName:])
	}
	switch {
	case p.Undecided != "":
		c.Score = string(p.Undecided)
	case p.Confidence > 0:
		c.Score = percent(p.Confidence)
	default:
		c.Score = fmt.Sprintf("lead %g", p.Sureness())
	}
	if s := p.Item.Sample; s != nil {
		c.Pattern = table.Escape(draw.Clip(s.String.String()+s.Tree.String(), 60))
		return c
	}
	err := p.Item.WithImage(func(img image.Image) (err error) {
		c.Picture, err = draw.Thumbnail(img, pictureSide)
		return err
	})
	if err != nil {
		c.Pattern = "(the image can no longer be read)"
	}
	return c
}

func shown(label string) string {
	if label == "" {
		return "undecided"
	}
	return table.Escape(draw.Clip(label, longestLabel))
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
