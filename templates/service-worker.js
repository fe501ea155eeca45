// {% load static %}The site's service worker. Each file that it imports adds its own event handlers.
self.ICON = "{% static 'games/icon-192.png' %}";
importScripts("{% static 'reminders/notifications.js' %}");
