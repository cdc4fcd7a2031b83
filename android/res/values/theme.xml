<?xml version="1.0" encoding="utf-8"?>
<resources>
    <!-- Seen until the first frame, so it matches Theme.background in ui/theme.slint. -->
    <color name="background">#F7F0E4</color>
    <color name="icon_background">#231B15</color>

    <style name="Pipseed" parent="@android:style/Theme.Material.NoActionBar">
        <item name="android:windowBackground">@color/background</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:navigationBarColor">@android:color/transparent</item>
        <item name="android:windowLayoutInDisplayCutoutMode">shortEdges</item>
    </style>
</resources>
