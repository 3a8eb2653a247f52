package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"sync"
	"time"

	"github.com/coach/coach/cli/internal/dev/bench/rpc"
)

// The rows that have a target.
const (
	queueRow   = "get_due_subtopics, limit 10"
	logRow     = "log_attempt"
	historyRow = "get_subtopic_history"
)

const (
	notes  = "Named the trade-off, but missed what happens on a failover."
	answer = "I would shard by tenant, keep a replica for reads, and measure the lag before promising anything."
)

func (b *bench) timeTools() error {
	if err := b.timeFloor(); err != nil {
		return err
	}
	return b.performOnServers("tools", toolScenes(), coach, prepPeer, cadencePeer)
}

// performOnServers runs a server on each store for those of the cast that were given.
func (b *bench) performOnServers(table string, scenes []scene, cast ...string) error {
	var players []*player
	for _, s := range b.stages {
		for _, who := range cast {
			cmd := s.server(who)
			if cmd == nil {
				continue
			}
			server, err := rpc.Start(cmd)
			if err != nil {
				return err
			}
			defer server.Close()
			players = append(players, &player{stage: s, who: who, table: table, server: server})
			if who == coach {
				b.results.tools = server.Tools
			}
		}
	}
	b.perform(scenes, players)
	return nil
}

// oneCall is a scene of one call, always with the same arguments.
func oneCall(name string, g growth, peer string, args rpc.Args) scene {
	return scene{name: name, growth: g, peer: peer, play: func(p *player) { p.call(name, args) }}
}

// toolScenes lists reads first, while the stores are as they were generated.
func toolScenes() []scene {
	return []scene{
		{name: queueRow, growth: linear, peer: prepPeer, target: true, play: playQueue},
		{name: historyRow, growth: flat, peer: prepPeer, target: true, play: func(p *player) {
			p.call(historyRow, rpc.Args{"subtopic_id": p.due()})
		}},
		oneCall("get_due_subtopics, one study", flat, prepPeer, rpc.Args{"study_id": 1, "limit": 10}),
		oneCall("list_studies", linear, prepPeer, nil),
		oneCall("list_topics", flat, prepPeer, rpc.Args{"study_id": 1}),
		oneCall("list_subtopics", flat, prepPeer, rpc.Args{"topic_id": 1}),
		oneCall("search_study, a common word", linear, "", rpc.Args{"query": "quorum"}),
		oneCall("search_study, no match", linear, "", rpc.Args{"query": "zeppelin"}),
		oneCall("get_progress", linear, "", nil),
		oneCall("get_progress, one study", linear, "", rpc.Args{"study_id": 1}),
		oneCall("show_view, cards", linear, "", rpc.Args{"page": "cards"}),
		oneCall("export_my_data, first page", linear, "", nil),
		{name: "log_attempt undo_attempt", growth: flat, peer: prepPeer, target: true, play: playLog},
		{name: "after a pause", growth: flat, peer: prepPeer, slow: true, play: playPaused},
		{name: "update_study with a date", growth: linear, play: playGoal},
		{name: "create update delete", growth: flat, peer: prepPeer, play: playEdits},
		{name: "delete_study restore_item", growth: flat, play: func(p *player) {
			p.call("delete_study, a full one", rpc.Args{"id": 1})
			p.call("restore_item, a full study", rpc.Args{"kind": "study", "id": 1})
		}},
		{name: "update_subtopics", growth: flat, play: func(p *player) {
			p.call("update_subtopics, pausing a topic", rpc.Args{"topic_id": 1, "action": "pause"})
			p.prepare("update_subtopics", rpc.Args{"topic_id": 1, "action": "resume"})
		}},
		{name: "add_study_plan update_study update_topic update_settings", growth: flat, play: playPlan},
		{name: "mock interview", growth: linear, play: playMock},
		{name: "interview", growth: flat, peer: cadencePeer, play: playInterview},
		{name: "interview from a study", growth: flat, play: playStudyInterview},
		{name: "delete_interview", growth: flat, peer: cadencePeer, play: playDeleteInterview},
	}
}

func playQueue(p *player) {
	result := p.call(queueRow, rpc.Args{"limit": 10})
	var page struct{ Items []struct{} }
	_ = result.Decode(&page) // the peer sends a block of text for each item instead
	p.expect(len(page.Items) == 10 || len(result.Content) == 10 || len(page.Items) > 0 && p.shape.Description > 1000, "ten items")
}

// playLog undoes coach's attempt, so that each one reschedules a due item and
// none is mere practice. The peer reschedules on every attempt.
func playLog(p *player) {
	var logged struct{ Practice bool }
	result := p.call(logRow, rpc.Args{"subtopic_id": p.due(), "score": 2 + p.turn%3, "model_notes": fmt.Sprint(notes, p.turn), "question_asked": "When would you shard?"})
	p.expect(result.Decode(&logged) == nil && !logged.Practice, "a scheduled review")
	if p.who == coach {
		p.call("undo_attempt", nil)
	}
}

// playPaused calls as an assistant does, with a wait before each call. By then
// coach has closed the database, and the processor's caches are cold for both servers.
func playPaused(p *player) {
	const pause = 150 * time.Millisecond
	time.Sleep(pause)
	p.call("get_due_subtopics, after a pause", rpc.Args{"limit": 10})
	time.Sleep(pause)
	p.call("log_attempt, after a pause", rpc.Args{"subtopic_id": p.due(), "score": 4, "model_notes": fmt.Sprint(notes, p.turn)})
	if p.who == coach {
		p.prepare("undo_attempt", nil)
	}
}

func playMock(p *player) {
	p.call("plan_mock_interview", rpc.Args{"study_id": 1})
	turns := make([]rpc.Args, 10)
	for i := range turns {
		turns[i] = rpc.Args{"question": fmt.Sprint("Question ", i), "answer": answer, "notes": notes}
	}
	id := p.session(p.call("record_interview, ten turns", rpc.Args{"source": "mock", "role_title": role(), "turns": turns}).Text())
	p.prepare("delete_interview", rpc.Args{"session_id": id, "confirm": true})
}

// role differs from call to call, since coach takes an identical call for one sent twice.
func role() string { return fmt.Sprint("Backend Engineer ", rand.Int32()) }

func inThreeWeeks() string { return time.Now().AddDate(0, 0, 21).Format(time.DateOnly) }

func playGoal(p *player) {
	p.call("update_study, setting a date", rpc.Args{"study_id": 1, "interview_date": inThreeWeeks(), "daily_reviews": 40})
	p.call("get_due_subtopics, a dated study", rpc.Args{"study_id": 1, "limit": 10})
	p.call("get_due_subtopics, dated and undated", rpc.Args{"limit": 10})
	p.prepare("update_study", rpc.Args{"study_id": 1, "interview_date": ""})

	name := p.newName()
	p.call("set_goal", rpc.Args{"name": name, "date": inThreeWeeks(), "rounds": []rpc.Args{{"study_id": 1}}})
	p.prepare("set_goal", rpc.Args{"name": name, "remove": true})
	p.prepare("update_study", rpc.Args{"study_id": 1, "daily_reviews": 0})
}

// id returns the id of what a call created.
func (p *player) id(result rpc.Result) int64 {
	var made struct{ ID int64 }
	p.expect(result.Decode(&made) == nil && made.ID > 0, "an id")
	return made.ID
}

func playEdits(p *player) {
	study := p.id(p.call("create_study", rpc.Args{"name": p.newName()}))
	topic := p.id(p.call("create_topic", rpc.Args{"study_id": 1, "name": p.newName()}))
	subtopic := p.id(p.call("create_subtopic", rpc.Args{"topic_id": 1, "name": p.newName(), "description": answer}))
	p.call("update_subtopic", rpc.Args{"subtopic_id": subtopic, "description": notes})
	p.call("delete_subtopic", rpc.Args{"id": subtopic})
	p.call("delete_topic", rpc.Args{"id": topic})
	p.call("delete_study", rpc.Args{"id": study})
}

func playPlan(p *player) {
	subtopics := make([]rpc.Args, 50)
	for i := range subtopics {
		subtopics[i] = rpc.Args{"name": fmt.Sprint("Item ", i), "description": answer}
	}
	study := p.id(p.call("add_study_plan, 50 subtopics", rpc.Args{"name": p.newName(), "topics": []rpc.Args{{"name": "Basics", "subtopics": subtopics}}}))
	p.call("update_study", rpc.Args{"study_id": study, "name": p.newName() + " renamed"})
	p.prepare("delete_study", rpc.Args{"id": study})
	p.call("update_topic", rpc.Args{"topic_id": 1, "name": p.newName()})
	p.prepare("update_topic", rpc.Args{"topic_id": 1, "name": "Topic 1"})
	p.call("update_settings", rpc.Args{"day_start": 3 + p.turn%2})
}

var uuidPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`) })

// session finds an interview's id in a reply, which from the peer is prose.
func (p *player) session(reply string) string {
	id := uuidPattern().FindString(reply)
	p.expect(id != "", "an interview's id")
	return id
}

func playInterview(p *player) {
	id := p.session(p.call("start_interview", rpc.Args{"role_title": role()}).Text())
	session, confirmed := rpc.Args{"session_id": id}, rpc.Args{"session_id": id, "confirm": true}
	for range 3 {
		p.call("ask_next_question", session)
		p.call("submit_answer", rpc.Args{"session_id": id, "answer": answer})
	}
	p.call("get_interview", session)
	p.call("get_budget", session)
	p.call("get_tool_calls", session)
	p.call("list_interviews", nil)
	p.call("finish_interview", confirmed)
	p.expect(p.cadence.Session(id).Scorecard != nil, "a scorecard")
}

func playDeleteInterview(p *player) {
	id := p.session(p.prepare("start_interview", rpc.Args{"role_title": role()}).Text())
	p.call("delete_interview", rpc.Args{"session_id": id, "confirm": true})
	p.expect(p.cadence.Session(id).ID == "", "the interview to be gone")
}

func playStudyInterview(p *player) {
	id := p.session(p.call("start_interview, from a study", rpc.Args{"role_title": role(), "study_id": 1}).Text())
	p.prepare("ask_next_question", rpc.Args{"session_id": id})
	p.prepare("submit_answer", rpc.Args{"session_id": id, "answer": answer})
	p.call("finish_interview, filing gaps", rpc.Args{"session_id": id, "confirm": true})
	p.call("debrief_interview", rpc.Args{"session_id": id, "grades": []rpc.Args{{"subtopic_id": 1, "score": 4, "model_notes": notes}}})
	p.prepare("undo_attempt", nil)
}
