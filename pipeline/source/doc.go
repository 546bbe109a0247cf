// Package source turns whatever a user has into a stream of images and samples.
//
// [Read] takes the names of inputs, or "-" for standard input, and tells their
// formats by content:
//
//   - an image file, or each page of a TIFF;
//   - a folder, or a zip, tar or tar.gz archive, read in place;
//   - an IDX file (MNIST, EMNIST) or a NIST MIS file, with its label file beside it;
//   - a CSV of paths and labels, of rows of pixels, or of labels and strings;
//   - samples in JSON Lines, in Abbadingo's format, or one a line.
//
// Any of them may be gzipped. Each [Item] is cheap to make and to hold: an image
// is decoded when a worker calls [Item.WithImage].
//
// # Classes
//
// The top folders of a tree are its classes, whatever lies below them, and an
// image outside them has no label. A folder that wraps the whole tree is no class,
// nor are train and test, nor folders that each hold the ten digits or an alphabet.
// The layouts of NIST's SD19 (37/hsf_0 is 7) and Omniglot (Greek/character01) are
// known. A tree without class folders takes its labels from any CSV of paths in it.
// [Options.LabelPattern] and [Options.LabelFile] serve for any other.
//
// A folder that is itself an input, or holds an image that is, counts as a class
// if it is named as a digit is, or is given beside others like it. So data/*
// reads as data does.
//
// # Order
//
// Folders and zip files are read in the byte order of their names, and all else in
// the order in which it is stored. Hidden files, READMEs and the like are passed over.
package source
