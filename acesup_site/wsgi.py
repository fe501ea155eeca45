from django.core.wsgi import get_wsgi_application

from acesup_site.web.bodies import with_measured_bodies

application = with_measured_bodies(get_wsgi_application())
