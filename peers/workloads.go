package main

// A workload is one row of the table. Every system does n operations of it and
// returns a sum, which must be want(n), so no compiler can drop the work.
type workload struct {
	name, title string
	want        func(n int) int

	// peers names the workload that the other systems run, if not this one.
	peers string

	// count fixes n, for an operation that changes the cost of the next. With 0,
	// n is raised until a round is long enough.
	count int

	// cold says that each round needs a new process, whose growth is measured too.
	cold bool

	// micro shows the times in microseconds.
	micro bool
}

var workloads = []workload{
	{name: "send", title: "Warm send", want: plus(1)},
	{name: "generated", peers: "send", title: "Generated call of a small method", want: plus(1)},
	{name: "generated-large", peers: "send", title: "Generated call, too large to inline", want: plus(1)},
	{name: "generated-contested", peers: "send", title: "Generated call, contested", want: plus(1)},
	{name: "eight", title: "8 classes at one site", want: sumOf(func(i int) int { return i + i&7 })},
	{name: "shuffled", title: "256 classes x 64 selectors, shuffled", want: plus(1)},
	{name: "super", title: "Chain of four super sends", want: plus(4)},
	{name: "name", title: "Send by name", want: sumOf(func(i int) int { return i&small + 1 })},
	{name: "name-large", title: "Send by name, integers that Go must box", want: plus(1)},
	{name: "responds", title: "Responds-to, no", want: count},
	{name: "allocate", title: "Allocate, init, release", want: count},
	{name: "association-get", title: "Association get", want: count},
	{name: "association-replace", title: "Association replace, by another object", want: count},
	{name: "association-same", title: "Association replace, by the same object", want: count},
	{name: "association-life", title: "New object, one association, release", want: count, count: 10_000},
	{name: "world-image", title: "10,000 classes x 20 methods, as an image", want: worldSum, count: 1, cold: true},
	{name: "world-pairs", title: "10,000 classes x 20 methods, as class pairs", want: worldSum, count: 1, cold: true},
	{name: "exchange", title: "Exchange on a leaf among those, and send", want: func(n int) int { return n / 2 }},
	{name: "add-to-root", title: "Add a method to their root, and send", want: plus(1), count: 4},
	{name: "richards", title: "Richards", want: times(richardsResult), micro: true},
	{name: "deltablue", title: "DeltaBlue", want: times(deltaBlueResult), micro: true},
}

const (
	// With 1000 turns of the idle task, the published counts are 2322 packets queued and 928 holds.
	richardsResult = 2322*1000 + 928

	// The chain's end follows its start from 0 to 99. In the projection, 17 maps to
	// 1170 and 1050 back to 5. So the sources are 0 to 98 and 5, whose images are
	// summed under the factor 5, first with the offset 1000 and then with 2000.
	deltaBlueResult = 99*100/2 + 1170 + 5 + 2*5*(98*99/2+5) + 100*(1000+2000)
)

const (
	small = 127 // masks an integer to a size that Go boxes without allocating

	shuffledClasses, shuffledSelectors, shuffledSends = 256, 64, 1 << 16
	worldClasses, worldMethods, worldSelectors        = 10_000, 20, 50_000
)

func sumOf(term func(i int) int) func(n int) int {
	return func(n int) (sum int) {
		for i := range n {
			sum += term(i)
		}
		return sum
	}
}

func plus(k int) func(n int) int  { return func(n int) int { return n*(n-1)/2 + k*n } }
func times(k int) func(n int) int { return func(n int) int { return k * n } }
func count(n int) int             { return n }
func worldSum(int) int            { return worldClasses * sumOf(func(m int) int { return m + m&7 })(worldMethods) }

// shuffle calls f with the class and the selector of each shuffled send.
func shuffle(f func(i, class, selector int)) {
	r := uint32(1)
	for i := range shuffledSends {
		r = r*1664525 + 1013904223
		f(i, int(r>>24), int(r>>16&63))
	}
}

// worldMethod returns the selector of a world class's mth method.
func worldMethod(class, m int) int { return (class*5 + m*2503) % worldSelectors }

// A suite is one system's workloads. Each sets itself up and returns its loop.
type suite map[string]func() func(n int) int
