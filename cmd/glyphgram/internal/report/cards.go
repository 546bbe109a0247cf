package report

import (
	"context"
	"html/template"
	"image"

	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/draw"
	"github.com/glyphgram/glyphgram/cmd/glyphgram/internal/table"
	"github.com/glyphgram/glyphgram/pipeline"
	"github.com/glyphgram/glyphgram/pipeline/source"
)

const (
	// A picture may be as wide as a line of text; page.html has the same sizes.
	pictureWidth, pictureHeight = 288, 72

	cardBytes   = 2_200_000 // for all cards together
	longestName = 60
)

// A card shows an item with its answer.
type card struct {
	Picture       template.URL
	Pattern       string // in place of a picture
	Label, Answer string // the label may be left out
	Score, Name   string
	Part          string // of the item, such as a field
}

// An order asks for a card to get an item's picture and name, and join a section.
type order struct {
	card
	item    source.Item
	section *section
}

// fill carries out the orders, most wanted first, until the page is full.
func fill(ctx context.Context, orders []order, workers int) error {
	const markup = 150
	room := budget(cardBytes)
	for o, err := range pipeline.Map(ctx, pipeline.Of(orders...), workers, order.illustrated) {
		if err != nil {
			return err
		}
		// The plus signs in a data URL are escaped too.
		if !room.spend(markup+len(o.Picture)*11/10, o.Pattern+o.Name+o.Label+o.Answer) {
			break
		}
		o.section.Cards = append(o.section.Cards, o.card)
	}
	return nil
}

func (o order) illustrated() (order, error) { return o.pictured(pictureWidth, pictureHeight), nil }

func (o order) pictured(width, height int) order {
	o.Name = table.Escape(o.item.Name)
	if name := []rune(o.Name); len(name) > longestName {
		o.Name = "…" + string(name[len(name)-longestName:])
	}
	if s := o.item.Sample; s != nil {
		o.Pattern = table.Escape(draw.Clip(s.String.String()+s.Tree.String(), longestName))
		return o
	}
	err := o.item.WithImage(func(img image.Image) (err error) {
		o.Picture, err = draw.Thumbnail(img, width, height)
		return err
	})
	if err != nil {
		o.Pattern = "(the image can no longer be read)"
	}
	return o
}
