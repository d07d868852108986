"""The log's page, on which a site accounts to a trial's sponsor for everyone that it has considered.

The page reads one `TrialLog` in the background and shows it in five tabs: the screening log (all who consented), the
flow (how many reached each step), the reasons for leaving, the pre-screening log (all who were referred), and the code
list (who is behind each number, for those who may know). Each count in a chart opens its rows. A *cut-off* shows the
log as it stood at the end of a past day.

Start at `page`. `tabs` has the tables and charts, `columns` says what they show, and `outputs` saves and prints.
"""
