package ttss

// A segment is a string of at most k symbols, known by its index in a
// [segmentTable].
type segment = int32

// empty is the segment of no symbols, λ in the paper.
const empty segment = 0

type segmentInfo struct {
	extension
	// tail is the segment less its first symbol, so that following tails lists
	// all the segments that end at one place.
	tail   segment
	length int32
	// most is n_{S,k}(w), the greatest count of the segment in one sample.
	most int32
	// count is that in the sample numbered lastSample.
	count, lastSample int32
}

// An extension names a segment by its last symbol and what comes before.
type extension struct {
	head   segment
	symbol int32
}

// A segmentTable numbers the segments of a positive sample S and counts them.
type segmentTable struct {
	k, r     int
	segments []segmentInfo
	numbers  map[extension]segment
	samples  int32
}

func newSegmentTable(k, r int) *segmentTable {
	return &segmentTable{k: k, r: r, segments: make([]segmentInfo, 1), numbers: map[extension]segment{}}
}

// extend returns the segment head followed by symbol, numbering it if it is new.
func (t *segmentTable) extend(head segment, symbol int32) segment {
	key := extension{head, symbol}
	if w, ok := t.numbers[key]; ok {
		return w
	}
	tail := empty
	if head != empty {
		tail = t.extend(t.segments[head].tail, symbol)
	}
	w := segment(len(t.segments))
	t.segments = append(t.segments, segmentInfo{extension: key, tail: tail, length: t.segments[head].length + 1})
	t.numbers[key] = w
	return w
}

// suffix returns f_{k-1}(w), the last k-1 symbols of a segment.
func (t *segmentTable) suffix(w segment) segment {
	if int(t.segments[w].length) == t.k {
		return t.segments[w].tail
	}
	return w
}

// add counts the segments of a word. It returns, for each symbol, the longest
// segment that ends with it, in the memory of the word.
func (t *segmentTable) add(word []int32) []segment {
	t.samples++
	window := empty
	for i, symbol := range word {
		window = t.extend(t.suffix(window), symbol)
		word[i] = window
		for w := window; w != empty; w = t.segments[w].tail {
			info := &t.segments[w]
			if info.lastSample != t.samples {
				info.count, info.lastSample = 0, t.samples
			}
			info.count++
			info.most = max(info.most, info.count)
		}
	}
	return word
}

// restricted reports whether w is in T_{k,r}(S). Its level of restriction, g(w),
// is then its greatest count.
func (t *segmentTable) restricted(w segment) bool { return int(t.segments[w].most) < t.r }
