package speed_test

import (
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cli/internal/dev/synthetic"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
)

// A language is enough of one to make text that is as hard to search as real text.
type language struct {
	name    string
	common  string // its most frequent words, in order
	letters string // what its other words are made of
	length  int    // of those words
	space   string
	queries []string // the last matches nothing
}

var languages = []language{
	{"English", "the a of is index replication", "abcdefghilmnoprstu", 7, " ",
		[]string{"a", "of", "the", "index", "the replication", "the a of", "of-the", "is-a index rep", "zeppelin"}},
	{"Portuguese", "é de não a índice replicação", "aãábcçdeéêilmnoõprstu", 7, " ",
		[]string{"é", "de", "não", "indice", "não replicação", "é de a", "não-é", "zepelim"}},
	{"Russian", "и не что в индекс репликация", "абвгдеёийклмнопрсту", 7, " ",
		[]string{"и", "не", "что", "ИНДЕКС", "что репликация", "и не в", "что-и", "цеппелин"}},
	{"Chinese", "的 是 数据 在 索引 数据库", characters('一', 1500), 2, "",
		[]string{"的", "数据", "索引", "数据库", "的 索引", "的数据是", "的 是 数据", "飞艇"}},
	{"Japanese", "の は です を データ インデックス", characters('ぁ', 83) + characters('一', 60), 3, "",
		[]string{"の", "です", "データ", "インデックス", "のデータは", "の は です", "ツェッペリン"}},
	{"Korean", "이 그 는 있다 색인 데이터", characters('가', 1500), 3, " ",
		[]string{"이", "있다", "데이터", "이 그 색인", "비행선"}},
	{"Thai", "ที่ การ และ ของ ข้อมูล ดัชนี", characters('ก', 46) + "ัาิีุู่้", 5, "",
		[]string{"า", "ที่", "ข้อมูล", "การของที่", "ที่ การ และ", "เรือเหาะ"}},
}

func characters(first rune, n int) string {
	all := make([]rune, n)
	for i := range all {
		all[i] = first + rune(i)
	}
	return string(all)
}

// writer returns a function that makes up so many words. They are as
// frequent as Zipf's law says, so the first is in most texts.
func (l language) writer() func(n int) string {
	random := rand.New(rand.NewPCG(1, 2))
	words, letters := strings.Fields(l.common), []rune(l.letters)
	for len(words) < 10_000 {
		word := make([]rune, l.length)
		for i := range word {
			word[i] = letters[random.IntN(len(letters))]
		}
		words = append(words, string(word))
	}
	rank := rand.NewZipf(random, 1.1, 2, uint64(len(words)-1))
	return func(n int) string {
		written := make([]string, n)
		for i := range written {
			written[i] = words[rank.Uint64()]
		}
		return strings.Join(written, l.space)
	}
}

// BenchmarkSearch times the first page of a search, with ten attempts on each item. The
// targets are 20 ms at 10,000 items, and at 100,000 a tenth of what reading every text took.
//
//	go test ./cli/internal/dev/speed -run '^$' -bench 'Search/^10000$' -benchtime 20x
func BenchmarkSearch(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		shape := synthetic.Typical(size)
		b.Run(shape.Name, func(b *testing.B) {
			for _, l := range languages {
				b.Run(l.name, func(b *testing.B) { benchmarkSearch(b, shape, l) })
			}
		})
	}
}

func benchmarkSearch(b *testing.B, shape synthetic.Shape, l language) {
	ctx, path := b.Context(), filepath.Join(b.TempDir(), "coach.db")
	data, write := synthetic.Generate(shape, sm2.DayOf(time.Now().Date())), l.writer()
	for i := range data.Subtopics {
		data.Subtopics[i].Description = write(20)
	}
	for i := range data.Attempts {
		data.Attempts[i].Notes, data.Attempts[i].Question = write(10), write(7)
	}
	must(b, data.Fill(ctx, path))
	service, err := prep.Open(ctx, path, time.Now)
	must(b, err)
	defer service.Close()

	began := time.Now()
	_, err = service.Search(ctx, prep.SearchInput{Query: l.queries[0], Limit: new(50)})
	must(b, err)
	indexing := time.Since(began)
	for i, query := range l.queries {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				hits, err := service.Search(ctx, prep.SearchInput{Query: query, Limit: new(50)})
				if err != nil || (hits.Total == 0) != (i == len(l.queries)-1) {
					b.Fatal(hits.Summary, err)
				}
			}
			if i == 0 {
				b.ReportMetric(indexing.Seconds(), "indexing-s")
			}
		})
	}
}
