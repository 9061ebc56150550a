package library

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/objc/objc/source/internal/types"
)

// conversions are the parts of dates and JSON that Go has already.
var conversions = []group{{"", []native{
	{"NSString *__date_text(double, NSString *, long offset)", func(c call) word {
		t := time.UnixMilli(int64(math.Floor(c.float(0) * 1000))).In(time.FixedZone("", int(c.a[2])))
		return c.str(c.dateFields(func(layout string) string {
			if layout == yearOfWeek {
				return t.AddDate(0, 0, int(time.Saturday-t.Weekday())).Format("2006")
			}
			return strings.TrimPrefix(t.Format(layout), ".")
		}))
	}},
	{"double __date_seconds(NSString *, NSString *, long offset)", func(c call) word {
		t, err := time.ParseInLocation(c.dateFields(func(layout string) string {
			if layout == yearOfWeek {
				c.Lack("reading a date with 'YYYY', the year of its week,")
			}
			return strings.TrimPrefix(layout, ".")
		}), c.goString(c.a[0]), time.FixedZone("", int(c.a[2])))
		if err != nil {
			return double(math.NaN())
		}
		return double(float64(t.UnixMilli()) / 1000)
	}},
	{"void __split_time(long, int *fieldsOfTm)", func(c call) word {
		t := time.Unix(int64(c.a[0]), 0).UTC()
		for i, field := range []int{t.Second(), t.Minute(), t.Hour(), t.Day(), int(t.Month()) - 1, t.Year() - 1900, int(t.Weekday()), t.YearDay() - 1} {
			c.Store(uintType, c.a[1]+4*word(i), word(field))
		}
		return 0
	}},
	{"long __join_time(long year, long month, long day)", func(c call) word {
		return word(time.Date(int(c.a[0]), time.Month(c.a[1]), int(c.a[2]), 0, 0, 0, 0, time.UTC).Unix())
	}},
	{"id __read_json(const void *, size_t, BOOL)", func(c call) word {
		text := c.Bytes(c.a[0], c.a[1])
		if !json.Valid(text) {
			return 0
		}
		d := json.NewDecoder(bytes.NewReader(text))
		d.UseNumber()
		return c.readJSON(d, c.a[2] != 0)
	}},
	{"NSString *__json_string(NSString *)", func(c call) word {
		var out strings.Builder
		e := json.NewEncoder(&out)
		e.SetEscapeHTML(false)
		_ = e.Encode(c.goString(c.a[0])) // any string has a form
		return c.str(strings.ReplaceAll(strings.TrimSpace(out.String()), "/", `\/`))
	}},
}}}

// yearOfWeek stands for a field that package time lacks: the year of the Saturday that ends the week.
const yearOfWeek = "YYYY"

var dateField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'[^']*'|y+|Y+|M+|d+|H+|h+|m+|s+|S+|E+|Z+|[a-zA-Z]`) })

// dateFields replaces each field of the date format in a[1], given its layout in package time.
func (c call) dateFields(replace func(layout string) string) string {
	layouts := map[string]string{"YYYY": yearOfWeek, "yyyy": "2006", "yy": "06", "MMMM": "January", "MMM": "Jan", "MM": "01", "M": "1", "dd": "02", "d": "2",
		"HH": "15", "hh": "03", "h": "3", "mm": "04", "ss": "05", "SSS": ".000", "EEEE": "Monday", "EEE": "Mon", "E": "Mon", "a": "PM", "Z": "-0700"}
	return dateField().ReplaceAllStringFunc(c.goString(c.a[1]), func(field string) string {
		if field[0] == '\'' {
			return field[1 : len(field)-1]
		} else if layouts[field] == "" {
			c.Lack(fmt.Sprintf("'%s' in a date format", field))
		}
		return replace(layouts[field])
	})
}

// readJSON reads one value of a text that is known to be valid.
func (l *Library) readJSON(d *json.Decoder, mutable bool) word {
	token, _ := d.Token()
	switch v := token.(type) {
	case nil:
		return l.Send(l.system("NSNull").Address, "null")
	case string:
		return l.str(v)
	case bool:
		return l.box(types.Of(types.Bool), truth(v))
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return l.box(wordType, word(n))
		}
		f, _ := v.Float64()
		return l.box(types.Of(types.Double), double(f))
	}
	var items []word
	for d.More() {
		items = append(items, l.readJSON(d, mutable))
	}
	var all word
	if end, _ := d.Token(); end == json.Delim(']') {
		all = l.newArray(items)
	} else {
		keys, values := call{Library: l}.unzip(items)
		all = l.collect(l.system("NSDictionary").Address, "initWithObjects:forKeys:count:", values, keys)
	}
	if mutable {
		return l.Autorelease(l.Send(all, "mutableCopy"))
	}
	return all
}
