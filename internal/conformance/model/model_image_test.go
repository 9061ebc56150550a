package model_test

import (
	"slices"

	"github.com/objc/objc"
)

func (m *model) load(batch []*image) error {
	if err := m.checkBatch(batch); err != nil {
		return err
	}
	for _, img := range m.mapBatch(batch) { // IMG-01
		m.schedule(img)
		m.drain()
	}
	return nil
}

// checkBatch is CAT-10, IMG-07 and IMG-08 as this library has them: one fault refuses everything.
func (m *model) checkBatch(batch []*image) error {
	var arriving, needed []string
	for _, img := range batch {
		if m.find(img) != nil {
			return objc.ErrExists
		}
		for _, p := range img.classes {
			arriving, needed = append(arriving, p.class), append(needed, p.super)
		}
		for _, p := range img.categories {
			needed = append(needed, p.class)
		}
	}
	for _, name := range needed {
		if !m.defined(name) && !slices.Contains(arriving, name) {
			return objc.ErrNotFound
		}
	}
	return nil
}

// A loaded is one stay of an image.
type loaded struct {
	*image
	author *loaded // whose +load loaded it
	gone   bool
}

func (m *model) find(img *image) *loaded {
	for _, l := range m.images {
		if l.image == img {
			return l
		}
	}
	return nil
}

func (m *model) mapBatch(images []*image) (batch []*loaded) { // IMG-03
	for _, img := range images {
		batch = append(batch, &loaded{image: img, author: m.acting()})
	}
	m.images = append(m.images, batch...)
	for _, img := range batch {
		for _, p := range img.classes {
			c := newClass(p.class, img)
			c.load = p.loadMethod()
			m.attach(c, p.methods, img)
			m.attach(c.meta, p.classMethods, img)
			m.classes[p.class] = c
		}
	}
	for _, img := range batch {
		for _, p := range img.classes {
			m.classes[p.class].setSuper(m.classes[p.super])
		}
		for _, p := range img.categories { // CAT-07
			m.attach(m.classes[p.class], p.methods, img)
			m.attach(m.classes[p.class].meta, p.classMethods, img)
		}
	}
	return batch
}

func (p *part) loadMethod() *method {
	for _, m := range p.classMethods {
		if m.sel == load {
			return m
		}
	}
	return nil
}

func (m *model) schedule(img *loaded) {
	for _, p := range img.classes {
		if p.loadMethod() != nil {
			m.scheduleClass(m.classes[p.class])
		}
	}
	for _, p := range img.categories { // LOAD-03
		if body := p.loadMethod(); body != nil {
			m.categoryLoads = append(m.categoryLoads, m.loadCall(img, body, p.class))
		}
	}
}

func (m *model) scheduleClass(c *class) { // LOAD-02
	if c == nil || c.scheduled {
		return
	}
	m.scheduleClass(c.super)
	c.scheduled = true
	if c.load != nil {
		m.classLoads = append(m.classLoads, m.loadCall(c.image, c.load, c.name))
	}
}

func (m *model) loadCall(img *loaded, body *method, class string) func() {
	return func() { m.as(img, func() { body.run(m, ref{class: class}, 0, nil) }) }
}

func (m *model) drain() { // LOAD-04, LOAD-06
	if m.draining {
		return
	}
	m.draining = true
	for len(m.classLoads)+len(m.categoryLoads) > 0 {
		for len(m.classLoads) > 0 {
			runQueue(&m.classLoads)
		}
		runQueue(&m.categoryLoads)
	}
	m.draining = false
}

func runQueue(queue *[]func()) {
	taken := *queue
	*queue = nil
	for _, call := range taken {
		call()
	}
}
