<?xml version="1.0" encoding="utf-8"?>
<!-- `build` adds the version and the API levels. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android" package="app.pipseed">
    <uses-permission android:name="android.permission.INTERNET" />
    <!-- To hear tables nearby. -->
    <uses-permission android:name="android.permission.CHANGE_WIFI_MULTICAST_STATE" />

    <uses-feature android:glEsVersion="0x00020000" android:required="true" />
    <uses-feature android:name="android.hardware.wifi" android:required="false" />
    <uses-feature android:name="android.hardware.touchscreen" android:required="false" />

    <application
        android:label="Pipseed"
        android:icon="@mipmap/icon"
        android:theme="@style/Pipseed"
        android:appCategory="game"
        android:allowBackup="true"
        android:extractNativeLibs="true">
        <!-- singleTask: a link must reach the one activity, since two would share the saved games. -->
        <activity
            android:name=".MainActivity"
            android:exported="true"
            android:launchMode="singleTask"
            android:resizeableActivity="true"
            android:windowSoftInputMode="stateAlwaysHidden"
            android:configChanges="colorMode|density|fontScale|keyboard|keyboardHidden|layoutDirection|locale|mcc|mnc|navigation|orientation|screenLayout|screenSize|smallestScreenSize|touchscreen|uiMode">
            <meta-data android:name="android.app.lib_name" android:value="pipseed" />
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
            <intent-filter>
                <action android:name="android.intent.action.VIEW" />
                <category android:name="android.intent.category.DEFAULT" />
                <category android:name="android.intent.category.BROWSABLE" />
                <data android:scheme="pipseed" />
            </intent-filter>
        </activity>
    </application>
</manifest>
