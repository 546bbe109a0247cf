package source

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// stem returns a file's name without its folder, ".gz" and its extension.
func stem(name string) string {
	name = strings.TrimSuffix(path.Base(name), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

// isImageName reports whether a name promises an image, so that anything else
// in the file is a failure. What kind of image it is, the content decides.
func isImageName(name string) bool {
	switch extension(name) {
	case ".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".gif", ".bmp", ".dib", ".webp", ".tif", ".tiff",
		".pbm", ".pgm", ".ppm", ".pnm", ".pam", ".pct", ".heic", ".heif", ".avif", ".jxl", ".jp2",
		".tga", ".pcx", ".xbm", ".xpm", ".wbmp", ".pdf":
		return true
	}
	return false
}

// isDataName reports whether a name promises a data set that is not text.
func isDataName(name string) bool {
	name = strings.TrimSuffix(name, ".gz")
	switch extension(name) {
	case ".zip", ".tar", ".tgz", ".mis", ".idx", ".idx3-ubyte":
		return true
	}
	return strings.HasSuffix(name, "idx3-ubyte")
}

// A rank says what a file's name promises. Text is read only in a tree that holds
// nothing of a higher rank, where it would be notes on that.
type rank int

const (
	noFile rank = iota
	noRank
	textRank
	dataRank
	imageRank
)

func rankOf(name string) rank {
	if isImageName(name) {
		return imageRank
	}
	switch extension(strings.TrimSuffix(name, ".gz")) {
	case ".jsonl", ".ndjson", ".csv", ".tsv", ".abbadingo":
		return dataRank
	case ".txt":
		return textRank
	}
	if isDataName(name) {
		return dataRank
	}
	return noRank
}

// isLabelFileName reports whether a file serves an IDX or MIS file beside it.
func isLabelFileName(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(filepath.Base(name)), ".gz")
	return strings.HasSuffix(name, ".cls") || strings.HasSuffix(name, mappingSuffix) || strings.HasSuffix(name, "idx1-ubyte") ||
		strings.Contains(name, "labels") && !isImageName(name) && (strings.Contains(name, "idx") || strings.HasPrefix(name, "qmnist-") || strings.HasPrefix(name, "xnist-"))
}

// isLitter reports whether a file or folder was left by a system or a program,
// rather than put there by a user.
func isLitter(name string) bool {
	switch name {
	case "__MACOSX", "__pycache__", "@eaDir", "$RECYCLE.BIN", "System Volume Information", "lost+found":
		return true
	}
	return strings.HasPrefix(name, ".") || strings.EqualFold(name, "Thumbs.db") || strings.EqualFold(name, "desktop.ini")
}

// isClutter reports whether a file's name shows that it is no part of a data set.
func isClutter(name string) bool {
	switch extension(name) {
	case ".md", ".html", ".xml", ".ipynb", ".py", ".sh", ".yaml", ".yml", ".docx", ".xlsx", ".pptx", ".odt", ".ods", ".npz":
		return true
	}
	return isLitter(name) || slices.Contains([]string{"readme", "license", "licence", "copying"}, strings.ToLower(stem(name))) && !isImageName(name)
}

// isStowaway reports whether an input is one that a shell's * matches, but no user means.
func isStowaway(name string) bool {
	name = filepath.Base(name)
	return isClutter(name) && name[0] != '.' || isLabelFileName(name)
}

// localPath makes a slash-separated path that stays below the folder it is
// joined to. It is "" for that folder itself.
func localPath(name string) string {
	if name = path.Clean(name); filepath.IsLocal(name) && name != "." && !strings.Contains(name, "\x00") {
		return name
	}
	var parts []string
	for part := range strings.SplitSeq(name, "/") {
		if part != "" && part != "." {
			parts = append(parts, localName(part))
		}
	}
	return strings.Join(parts, "/")
}

// localName makes any text one element of a path.
func localName(text string) string {
	text = nameEscaper.Replace(text)
	if runtime.GOOS == "windows" {
		text = windowsEscaper.Replace(text)
	}
	if text == "." || !filepath.IsLocal(text) {
		return "_" + text
	}
	return text
}

var (
	nameEscaper    = strings.NewReplacer("/", "%2F", `\`, "%5C", "\x00", "%00")
	windowsEscaper = strings.NewReplacer(":", "%3A", "*", "%2A", "?", "%3F", `"`, "%22", "<", "%3C", ">", "%3E", "|", "%7C")
)

// FolderName returns the name of a folder that is read as the given class. What a
// name cannot hold, such as a slash or a dot at its start, is percent-encoded.
func FolderName(label string) string {
	if folderLabel(label) != label {
		label = strings.ReplaceAll(label, "%", "%25")
	}
	if isLitter(label) {
		label = fmt.Sprintf("%%%02X%s", label[0], label[1:])
	}
	return localName(label)
}

// folderLabel undoes [FolderName].
func folderLabel(name string) string {
	if label, err := url.PathUnescape(name); err == nil && utf8.ValidString(label) {
		name = label
	}
	return composed(name)
}

// composed spells a label the same whether it was written on macOS, which stores
// an accent apart from its letter, or elsewhere.
func composed(label string) string { return norm.NFC.String(label) }

// join is [path.Join] for parts that are clean already.
func join(folder, name string) string {
	if folder == "" || name == "" {
		return folder + name
	}
	return folder + "/" + name
}

// parent returns all but the last element of a slash-separated path, or "".
func parent(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }
