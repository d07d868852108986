"""The administrator's page: who has an account and with which roles, and the settings of the site.

An account is deactivated and never deleted, because the audit trail and the signatures must always name a person. A
password that an administrator sets is temporary, since a password is also its owner's signature.
"""
