package typeface

import "regexp"

// A source is a Debian package of fonts.
type source struct {
	name  string
	style Style
}

// Designs that derive from one another, such as Lato and Carlito, are all in this list.
var training = []source{
	{"fonts-3270", Printed},
	{"fonts-atarismall", Printed},
	{"fonts-bebas-neue", Printed},
	{"fonts-cabin", Printed},
	{"fonts-comfortaa", Printed},
	{"fonts-courier-prime", Printed},
	{"fonts-crosextra-carlito", Printed},
	{"fonts-dejavu-core", Printed},
	{"fonts-dejavu-extra", Printed},
	{"fonts-dosis", Printed},
	{"fonts-dotgothic16", Printed},
	{"fonts-fantasque-sans", Printed},
	{"fonts-freefont-ttf", Printed},
	{"fonts-gnutypewriter", Printed},
	{"fonts-go", Printed},
	{"fonts-hack", Printed},
	{"fonts-inconsolata", Printed},
	{"fonts-jetbrains-mono", Printed},
	{"fonts-jura", Printed},
	{"fonts-karla", Printed},
	{"fonts-lato", Printed},
	{"fonts-league-spartan", Printed},
	{"fonts-liberation", Printed},
	{"fonts-manrope", Printed},
	{"fonts-ocr-a", Printed},
	{"fonts-ocr-b", Printed},
	{"fonts-oldstandard", Printed},
	{"fonts-open-sans", Printed},
	{"fonts-osifont", Printed},
	{"fonts-play", Printed},
	{"fonts-quicksand", Printed},
	{"fonts-roboto-slab", Printed},
	{"fonts-roboto-unhinted", Printed},
	{"fonts-routed-gothic", Printed},
	{"fonts-sil-andika", Printed},
	{"fonts-urw-base35", Printed},
	{"fonts-yanone-kaffeesatz", Printed},
	{"fonts-breip", Handwritten},
	{"fonts-bwht", Handwritten},
	{"fonts-comic-neue", Handwritten},
	{"fonts-dancingscript", Handwritten},
	{"fonts-dkg-handwriting", Handwritten},
	{"fonts-kaushanscript", Handwritten},
	{"fonts-kristi", Handwritten},
	{"fonts-sjfonts", Handwritten},
	{"fonts-tlwg-purisa-ttf", Handwritten},
	{"fonts-tomsontalks", Handwritten},
	{"fonts-dseg", SevenSegment},
}

var heldOut = []source{
	{"fonts-anonymous-pro", Printed},
	{"fonts-b612", Printed},
	{"fonts-cantarell", Printed},
	{"fonts-clear-sans", Printed},
	{"fonts-crosextra-caladea", Printed},
	{"fonts-mononoki", Printed},
	{"fonts-opendin", Printed},
	{"fonts-oxygen", Printed},
	{"fonts-paratype", Printed},
	{"fonts-sil-charis", Printed},
	{"fonts-sora", Printed},
	{"fonts-tuffy", Printed},
	{"fonts-humor-sans", Handwritten},
	{"fonts-rufscript", Handwritten},
}

var fontFile = regexp.MustCompile(`^/usr/share/fonts/.*\.(ttf|otf)$`)

// unfit matches the fonts of symbols, and those whose digits are reversed,
// hollow, fanciful or too fine to print.
var unfit = regexp.MustCompile(`D050000L|Symbols|Math|DSEG14|Weather|Tamil|CHAN|Hairline|BebasNeue-Thin|OCRB[EFX]|\[`)
