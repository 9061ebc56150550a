package macho

import "github.com/objc/objc"

// An interner interns selectors while the files are still being read, since the
// two take about as long. It keeps the order of reading: that order sorts the
// method lists, so a search takes the same steps in every run.
type interner struct {
	batch   [][]string
	batches chan [][]string
	done    chan struct{}
}

const listsInBatch, batchesInQueue = 256, 256

func startInterner() *interner {
	in := &interner{batches: make(chan [][]string, batchesInQueue), done: make(chan struct{})}
	go func() {
		defer close(in.done)
		for batch := range in.batches {
			for _, list := range batch {
				for _, name := range list {
					objc.NewSel(name)
				}
			}
		}
	}()
	return in
}

func (in *interner) add(list []string) {
	if in.batch = append(in.batch, list); len(in.batch) == listsInBatch {
		in.batches <- in.batch
		in.batch = make([][]string, 0, listsInBatch)
	}
}

// finish lets the interner end, which it then tells by closing done.
func (in *interner) finish() {
	in.batches <- in.batch
	close(in.batches)
}
