from acesup_site.reminders.sending import ReminderJob

send_reminders = ReminderJob()
