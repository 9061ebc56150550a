// Lesson 16: two libraries with one category method. Its program is in src.
package main

import "github.com/objc/objc/examples/lessons/internal/lesson"

func main() { lesson.Run("16-libraries") }
