package prep

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // zones must resolve alike on every machine

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
)

// SystemZone is the timezone setting that follows the process's own zone.
const SystemZone = "system"

// SettingsInput changes the settings that it names.
type SettingsInput struct {
	Timezone *string `json:"timezone,omitempty" doc:"IANA name such as Europe/Lisbon, or system"`
	DayStart *int    `json:"day_start,omitempty" doc:"Local hour at which a study day begins" min:"0" max:"23"`

	WeekdayMinutes *int      `json:"weekday_minutes,omitempty" doc:"Study time a day"`
	WeekendMinutes *int      `json:"weekend_minutes,omitempty" doc:"For none, use days_off"`
	DaysOff        *[]string `json:"days_off,omitempty" doc:"Dates, or weekdays for every week; replaces them all"`
}

// Settings say how instants become study days, and how much time those have.
type Settings struct {
	Summary  string  `json:"summary"`
	Timezone string  `json:"timezone"`
	DayStart int     `json:"day_start"`
	Today    sm2.Day `json:"today"`

	WeekdayMinutes *int     `json:"weekday_minutes"` // both are null if neither is set
	WeekendMinutes *int     `json:"weekend_minutes"`
	DaysOff        []string `json:"days_off"`
}

// UpdateSettings changes the given settings, if any, and returns them all.
func (s *Service) UpdateSettings(ctx context.Context, in SettingsInput) (Settings, error) {
	if in == (SettingsInput{}) {
		return Read(ctx, s, func(tx *Tx) (Settings, error) { return tx.settings(), nil })
	}
	return Write(ctx, s, func(tx *Tx) (Settings, error) {
		if err := tx.ApplySettings(in); err != nil {
			return Settings{}, err
		}
		return tx.settings(), nil
	})
}

// ApplySettings checks and stores settings, which hold for the rest of the transaction.
func (tx *Tx) ApplySettings(in SettingsInput) error {
	if in.DayStart != nil {
		if *in.DayStart < 0 || *in.DayStart > 23 {
			return fault.New(fault.Invalid, "The day start must be an hour from 0 to 23, not %d.", *in.DayStart).Then("The default is 4.")
		}
		tx.Store.Owner.DayStart = *in.DayStart
	}
	if in.Timezone != nil {
		tx.Store.Owner.Timezone = strings.TrimSpace(*in.Timezone)
		if strings.EqualFold(tx.Store.Owner.Timezone, SystemZone) || strings.EqualFold(tx.Store.Owner.Timezone, Local) {
			tx.Store.Owner.Timezone = ""
		}
	}
	if err := tx.setCalendar(); err != nil {
		return err
	}
	if err := tx.applyTime(in); err != nil {
		return err
	}
	return tx.Store.SaveOwner()
}

func (tx *Tx) settings() Settings {
	out := Settings{Timezone: tx.Store.Owner.Timezone, DayStart: tx.Store.Owner.DayStart, Today: tx.Today}
	zone := out.Timezone
	if zone == "" {
		out.Timezone = SystemZone
		zone = "the system's zone (" + tx.Now.Time().In(tx.Calendar.Zone).Format("UTC-07:00") + ")"
	}
	t := tx.ownTime()
	if t.HasMinutes() {
		out.WeekdayMinutes, out.WeekendMinutes = new(int(t.Weekday)), new(int(t.Weekend))
	}
	out.DaysOff = strings.Fields(tx.Store.Owner.DaysOff)
	out.Summary = fmt.Sprintf("Study days begin at %02d:00 in %s; today is %s. %s", out.DayStart, zone, tx.Today, describeTime(t, tx.Today))
	return out
}

func (tx *Tx) setCalendar() error {
	zone, err := loadZone(tx.Store.Owner.Timezone)
	if err != nil {
		return err
	}
	tx.Calendar = sm2.Calendar{Zone: zone, DayStart: tx.Store.Owner.DayStart}
	tx.Today = tx.Calendar.Day(tx.Now.Time())
	return nil
}

// zones spares each transaction the parsing of a zone file.
var zones sync.Map

func loadZone(name string) (*time.Location, error) {
	if name == "" {
		return time.Local, nil
	}
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	// Names such as "localtime" or "./UTC" are files of one machine, not zones.
	if err != nil || name[0] < 'A' || name[0] > 'Z' || strings.Contains(name, ".") || strings.Contains(name, "//") {
		return nil, fault.New(fault.Invalid, "There is no time zone %q.", text.Cut(name, 60)).
			Then("Use an IANA name with its capitals, such as America/Los_Angeles.")
	}
	zones.Store(name, zone)
	return zone, nil
}
