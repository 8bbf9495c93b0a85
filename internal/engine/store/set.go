package store

import "math/bits"

// PageRows is how many rows one word of a Set covers.
const PageRows = 64

// A Set is some of a world's rows. Going through it costs what it holds, however large the world.
type Set struct {
	pages  []uint64 // a bit for each row
	filled []uint64 // a bit for each page that has any
	count  int
}

// Len returns the number of rows.
func (s *Set) Len() int { return s.count }

// Has says that a row of the world is in the set.
func (s *Set) Has(row int) bool { return s.pages[uint(row)/PageRows]>>(uint(row)%PageRows)&1 != 0 }

// Pages yields each page that has any rows, with a bit for each of them.
func (s *Set) Pages(yield func(page int, rows uint64) bool) {
	for k, filled := range s.filled {
		for ; filled != 0; filled &= filled - 1 {
			if page := 64*k + bits.TrailingZeros64(filled); !yield(page, s.pages[page]) {
				return
			}
		}
	}
}

// Rows yields the rows in order. The loop may take the present one out of the set.
func (s *Set) Rows(yield func(row int) bool) {
	for k, filled := range s.filled {
		for ; filled != 0; filled &= filled - 1 {
			page := 64*k + bits.TrailingZeros64(filled)
			for rows := s.pages[page]; rows != 0; rows &= rows - 1 {
				if !yield(PageRows*page + bits.TrailingZeros64(rows)) {
					return
				}
			}
		}
	}
}

// Page returns a bit for each of a page's rows that is in the set.
func (s *Set) Page(page int) uint64 { return s.pages[page] }

// Extent returns the first of some rows of a page, and the one after the last.
func Extent(page int, rows uint64) (low, high int) {
	return PageRows*page + bits.TrailingZeros64(rows), PageRows*page + bits.Len64(rows)
}

func (s *Set) reserve(pages int) {
	s.pages, s.filled = reach(s.pages, pages), reach(s.filled, (pages+63)/64)
}

// put makes rows the members, among some of a page's.
func (s *Set) put(page int, among, rows uint64) {
	was := s.pages[page]
	if now := was&^among | rows; now != was {
		s.pages[page], s.count = now, s.count+bits.OnesCount64(now)-bits.OnesCount64(was)
		s.filled[page/64] = s.filled[page/64]&^(1<<(page%64)) | Bit(now != 0)<<(page%64)
	}
}
