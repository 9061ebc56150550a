package library

import (
	"fmt"
	"slices"
	"strings"
)

var poolPrinting = []group{{"", []native{{"void _objc_autoreleasePoolPrint(void)", printPools}}}}

// On a Mac the pools are a stack of pages, each with a header and then one word for each entry.
const (
	poolPageSize   = 4096
	poolPageHeader = 56
	poolPageSlots  = (poolPageSize - poolPageHeader) / 8
	firstPoolPage  = 0x14080a000 // made up
)

// A poolEntry is an object and how often it is to be released, or with no object, the start of a pool.
type poolEntry struct {
	object word
	count  int
}

// poolPages lays out what is pending. An object that is among the last four of its pool and page shares that entry.
func poolPages(pending []word) (pages [][]poolEntry) {
	var page []poolEntry
	for _, object := range pending {
		if len(page) == poolPageSlots {
			pages, page = append(pages, page), nil
		}
		entry := poolEntry{object, 1}
		for i := len(page) - 1; object != 0 && i > 0 && i >= len(page)-4 && page[i].object != 0; i-- {
			if page[i].object == object {
				entry.count += page[i].count
				page = slices.Delete(page, i, i+1)
				break
			}
		}
		page = append(page, entry)
	}
	return append(pages, page)
}

func printPools(c call) word {
	pending := c.PushPool()
	c.PopPool(len(pending))
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, "objc[1000]: "+format+"\n", args...) }
	mark := func(holds bool, text string) string { return map[bool]string{true: text}[holds] }
	line("##############")
	line("AUTORELEASE POOLS for thread 0x1e0000000")
	var pages [][]poolEntry
	if len(pending) > 1 || len(pending) == 1 && pending[0] != 0 {
		pages = poolPages(pending)
	}
	line("%d releases pending.", len(slices.Concat(pages...)))
	if pages == nil && len(pending) == 1 { // an empty first pool has no page yet
		line("[0x1]  ................  PAGE (placeholder)")
		line("[0x1]  ################  POOL (placeholder)")
	}
	for n, page := range pages {
		start := firstPoolPage + word(n)*poolPageSize
		line("[%#x]  ................  PAGE %s %s %s", start, mark(len(page) == poolPageSlots, "(full)"), mark(n == len(pages)-1, "(hot)"), mark(n == 0, "(cold)"))
		for i, e := range page {
			if at := start + poolPageHeader + 8*word(i); e.object == 0 {
				line("[%#x]  ################  POOL %#x", at, at)
			} else {
				line("[%#x]  %16s  %s%s", at, fmt.Sprintf("%#x", e.object), c.ClassOf(e.object).Name(), mark(e.count > 1, fmt.Sprint("  autorelease count ", e.count)))
			}
		}
	}
	line("##############")
	return c.write(stdout, out.String())
}
