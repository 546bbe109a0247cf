// Package source turns whatever a user has into a stream of images and samples.
//
// [Read] takes the names of inputs, or "-" for standard input, and tells their
// formats by content:
//
//   - an image file, or each page of a TIFF;
//   - a folder, or a zip, tar or tar.gz archive, read in place;
//   - an IDX file (MNIST, EMNIST) or a NIST MIS file, with its label file beside it;
//   - a CSV of paths and labels, of rows of pixels, or of labels and strings;
//   - samples in JSON Lines, in Abbadingo's or PAutomaC's format, or one a line.
//
// Any of them may be gzipped. Each [Item] is cheap to make and to hold: an image
// is decoded when a worker calls [Item.WithImage].
//
// # Classes
//
// The top folders of a tree are its classes, whatever lies below them. A folder that
// wraps the whole tree is no class, nor are train and test. A folder without class
// folders takes its labels from a CSV of paths in it; failing that it is a class
// itself, if it is given beside others or is named as a digit is. So data/* reads as
// data does. The layouts of NIST's SD19 and Omniglot are known.
//
// Where the labels have two readings, as in ann/0, ann/1, bob/0, bob/1, each item
// carries an [Item.Doubt] that shows both, and one of the [Options] picks.
//
// # Order
//
// Folders and zip files are read in the byte order of their names, and all else in
// the order in which it is stored. Hidden files, READMEs and the like are passed over.
package source
