package model_test

import (
	"slices"

	"github.com/objc/objc"
)

func (m *model) load(batch []*image) error {
	if err := m.checkBatch(batch); err != nil {
		return err
	}
	m.mapBatch(batch) // IMG-01
	for _, img := range batch {
		m.schedule(img)
		m.drain()
	}
	return nil
}

// checkBatch is CAT-10, IMG-07 and IMG-08 as this library has them: one fault refuses everything.
func (m *model) checkBatch(batch []*image) error {
	var arriving, needed []string
	for _, img := range batch {
		if slices.Contains(m.images, img) {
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

func (m *model) mapBatch(batch []*image) { // IMG-03
	m.images = append(m.images, batch...)
	for _, img := range batch {
		for _, p := range img.classes {
			c := &class{name: p.class, image: img, load: p.loadMethod(), meta: &class{name: p.class}}
			c.attach(p.methods, nil)
			c.meta.attach(p.classMethods, nil)
			m.classes[p.class] = c
		}
	}
	for _, img := range batch {
		for _, p := range img.classes {
			m.classes[p.class].setSuper(m.classes[p.super])
		}
		for _, p := range img.categories { // CAT-07
			m.classes[p.class].attach(p.methods, img)
			m.classes[p.class].meta.attach(p.classMethods, img)
		}
	}
}

func (p *part) loadMethod() *method {
	for _, m := range p.classMethods {
		if m.sel == load {
			return m
		}
	}
	return nil
}

func (m *model) schedule(img *image) {
	for _, p := range img.classes {
		if p.loadMethod() != nil {
			m.scheduleClass(m.classes[p.class])
		}
	}
	for _, p := range img.categories { // LOAD-03
		if body := p.loadMethod(); body != nil {
			m.categoryLoads = append(m.categoryLoads, func() { body.run(m, ref{class: p.class}, 0) })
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
		m.classLoads = append(m.classLoads, func() { c.load.run(m, ref{class: c.name}, 0) })
	}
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

func (m *model) unload(batch []*image) error { // IMG-09 and IMG-10 as this library has them
	leaving := func(img *image) bool { return slices.Contains(batch, img) }
	for _, img := range batch {
		if !slices.Contains(m.images, img) {
			return objc.ErrNotFound
		}
	}
	for _, c := range m.classes {
		if c.super != nil && !leaving(c.image) && leaving(c.super.image) {
			return objc.ErrInUse
		}
	}
	for _, img := range m.images {
		for _, p := range img.categories {
			hasEffect := len(p.methods)+len(p.classMethods) > 0 // CAT-04
			if hasEffect && !leaving(img) && leaving(m.classes[p.class].image) {
				return objc.ErrInUse
			}
		}
	}

	m.images = slices.DeleteFunc(m.images, leaving)
	for name, c := range m.classes {
		if leaving(c.image) {
			c.disposed = true
			delete(m.classes, name)
		}
		for _, h := range []*class{c, c.meta} {
			h.records = slices.DeleteFunc(h.records, func(r *record) bool { return leaving(r.category) })
		}
	}
	return nil
}
