// {% load static %}The site's service worker. Each file that it imports adds its own event handlers.
self.ICON = "{% static 'games/icon-192.png' %}";
self.PAGES_URL = "{% url 'stored-pages' %}";
self.SUBSCRIPTION_URL = "{% url 'reminder-subscription' %}";
self.FILE_URLS = ["{% get_static_prefix %}", "{% url 'catalogue' %}"];
importScripts("{% static 'reminders/notifications.js' %}");
importScripts("{% static 'offline/worker.js' %}");
