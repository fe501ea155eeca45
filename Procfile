release: python manage.py migrate
web: python manage.py serve --only web --host 0.0.0.0 --port $PORT
daily: python manage.py serve --only daily --only beat
analysis: python manage.py serve --only analysis
